import type { routes } from '../../shared/services/api/routes.ts';
import type { Handlers } from './context.ts';
import { accessHandlers } from './access.ts';
import { jobsHandlers } from './jobs.ts';
import { knowledgeHandlers } from './knowledge.ts';
import { peopleHandlers } from './people.ts';
import { recommendationsHandlers } from './recommendations.ts';
import { resourcesHandlers } from './resources.ts';
import { uploadsHandlers } from './uploads.ts';

export const handlers: Handlers<typeof routes> = {
  ...accessHandlers,
  ...jobsHandlers,
  ...knowledgeHandlers,
  ...peopleHandlers,
  ...recommendationsHandlers,
  ...resourcesHandlers,
  ...uploadsHandlers,
};
