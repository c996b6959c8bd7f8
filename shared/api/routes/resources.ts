import type { Routes } from '../route.ts';

export const resourcesRoutes = {} satisfies Routes;
