import { accessRoutes } from './access.ts';
import { jobsRoutes } from './jobs.ts';
import { knowledgeRoutes } from './knowledge.ts';
import { peopleRoutes } from './people.ts';
import { recommendationsRoutes } from './recommendations.ts';
import { resourcesRoutes } from './resources.ts';
import { uploadsRoutes } from './uploads.ts';

export const routes = {
  ...accessRoutes,
  ...jobsRoutes,
  ...knowledgeRoutes,
  ...peopleRoutes,
  ...recommendationsRoutes,
  ...resourcesRoutes,
  ...uploadsRoutes,
};
