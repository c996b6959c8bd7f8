import type { resourcesRoutes } from '../../shared/api/routes/resources.ts';
import type { Handlers } from './context.ts';

export const resourcesHandlers: Handlers<typeof resourcesRoutes> = {};
