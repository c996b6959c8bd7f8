import type { Routes } from '../route.ts';

export const peopleRoutes = {} satisfies Routes;
