import { accessRoutes } from './access.ts';
import { createJobsRoutes, type JobSchema } from './jobs.ts';
import { knowledgeRoutes } from './knowledge.ts';
import { peopleRoutes } from './people.ts';
import { recommendationsRoutes } from './recommendations.ts';
import { resourcesRoutes } from './resources.ts';
import { uploadsRoutes } from './uploads.ts';

/** The route table, given the schemas of the jobs that can be started. Methods and paths do not depend on them. */
export function createRoutes<Job extends JobSchema>(jobs: readonly Job[]) {
  return {
    ...accessRoutes,
    ...createJobsRoutes(jobs),
    ...knowledgeRoutes,
    ...peopleRoutes,
    ...recommendationsRoutes,
    ...resourcesRoutes,
    ...uploadsRoutes,
  };
}
