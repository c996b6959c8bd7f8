import type { jobsRoutes } from '../../shared/api/routes/jobs.ts';
import type { Handlers } from './context.ts';

export const jobsHandlers: Handlers<typeof jobsRoutes> = {};
