import type { Routes } from '../route.ts';

export const knowledgeRoutes = {} satisfies Routes;
