import type { knowledgeRoutes } from '../../shared/api/routes/knowledge.ts';
import type { Handlers } from './context.ts';

export const knowledgeHandlers: Handlers<typeof knowledgeRoutes> = {};
