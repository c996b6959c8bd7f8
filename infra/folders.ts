// Defined beside the launcher, which needs them before TypeScript can run.
export { CACHE, ROOT } from '../bin/folders.js';
