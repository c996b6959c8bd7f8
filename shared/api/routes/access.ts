import type { Routes } from '../route.ts';

export const accessRoutes = {} satisfies Routes;
