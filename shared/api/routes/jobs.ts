import type { Routes } from '../route.ts';

export const jobsRoutes = {} satisfies Routes;
