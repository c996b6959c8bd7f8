import type { accessRoutes } from '../../shared/api/routes/access.ts';
import type { Handlers } from './context.ts';

export const accessHandlers: Handlers<typeof accessRoutes> = {};
