import type { Routes } from '../route.ts';

export const recommendationsRoutes = {} satisfies Routes;
