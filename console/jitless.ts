import { config } from 'zod';

// Loaded before any schema is made. Otherwise zod tries `new Function`, which the browser reports as a breach of policy.
config({ jitless: true });
