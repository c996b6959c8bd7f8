import type { Routes } from '../route.ts';

export const uploadsRoutes = {} satisfies Routes;
