import type { Input } from '../../client/client.ts';
import type { routes } from '../../shared/services/api/routes.ts';

/** The calls that take something away, and those that they need. They are answered whatever the app's standing. */
const ALWAYS = new Set<string>([
  'eraseUser',
  'getErasure',
  'deleteResource',
  'listKeys',
  'revokeKey',
] satisfies (keyof typeof routes)[]);

/** Whether a call does nothing but protect data. `input` is read only for the calls that can also do more. */
export function isProtective(name: string, input: () => object): boolean {
  if (name === 'putSystem') return (input() as Input<'putSystem'>).private;
  if (name === 'postResources') return (input() as { resources: unknown[] }).resources.every(onlyHides);
  return ALWAYS.has(name);
}

/** Entries have not been checked yet. */
function onlyHides(entry: unknown): boolean {
  const { system: _system, id: _id, hidden, ...others } = { ...(entry as Record<string, unknown>) };
  return hidden === true && Object.keys(others).length === 0;
}
