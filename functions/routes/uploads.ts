import type { uploadsRoutes } from '../../shared/api/routes/uploads.ts';
import type { Handlers } from './context.ts';

export const uploadsHandlers: Handlers<typeof uploadsRoutes> = {};
