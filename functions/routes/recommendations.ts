import type { recommendationsRoutes } from '../../shared/api/routes/recommendations.ts';
import type { Handlers } from './context.ts';

export const recommendationsHandlers: Handlers<typeof recommendationsRoutes> = {};
