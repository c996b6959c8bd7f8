import type { System } from '../domain/activity.ts';
import type { Model } from './model.ts';

/**
 * Fewer people than this are a few. Nothing is learnt from what a few did in a private system, which would expose them,
 * and a few are not taken at their word where it would reach everybody.
 */
export const MIN_PEOPLE = 5;

/** Association rules are mined down to this share of the people in both systems. */
export const MIN_SUPPORT = 0.005;

/** A system that is not known to be public may be a private one that has only just appeared. */
export function isPublic(systems: readonly System[], name: string): boolean {
  return systems.some((system) => system.name === name && !system.private);
}

/** The public systems beside a target. */
export function listPublicOthers({ systems }: Model, target: string): string[] {
  return systems.filter((system) => system.name !== target && !system.private).map(({ name }) => name);
}
