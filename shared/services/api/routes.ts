import { createRoutes } from '../../contract/routes/index.ts';
import { type JobInput, JOBS } from '../jobs/jobs.ts';

/** The API's routes, which take every registered job. */
export const routes: ReturnType<typeof createRoutes<JobInput>> = createRoutes(JOBS.map(({ input }) => input));
