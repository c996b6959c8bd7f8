import { LIMITS } from '../contract/limits.ts';
import { Problem } from '../core/problem.ts';
import type { System } from '../domain/activity.ts';
import { recordAccess } from './access-ledger.ts';
import type { App } from './app.ts';
import { nextSequence } from './sequence.ts';
import { readState, statePartition, type StoredSystem, SYSTEM, systemKey } from './state.ts';
import type { Store } from './store.ts';
import { admitSystems } from './system-limit.ts';

/**
 * Registers those of `systems` that are new, before their records are written, and returns all of the app's. Of two
 * that share a name the first counts. With `sequence`, a system that was dropped after it stays dropped. One that was
 * private when it was dropped comes back private.
 */
export async function ensureSystems(
  store: Store,
  app: App,
  systems: readonly System[],
  sequence = Infinity,
): Promise<System[]> {
  const known = (await readState(store, app)).systems;
  const added = systems.filter(({ name }) => !known.some((system) => system.name === name));
  if (!added.length) return known;
  const firsts = Array.from(Map.groupBy(added, ({ name }) => name).values(), ([first]) => first);
  const { admitted, fits } = await admitSystems(store, app, firsts, sequence);
  // Taken first, so that whoever finds the system and declares it public has the later word.
  const declared = admitted.some((system) => system.private) ? await nextSequence(store, app) : 0;
  for (const { name, private: isPrivate, dropped } of admitted) {
    const privacy = `#private = ${isPrivate ? ':true' : 'if_not_exists(#private, :false)'}`;
    await store.table.update(SYSTEM, systemKey(app, name), {
      set: ['#name = :name', privacy, '#deleted = :false', '#dropped = :dropped'],
      if: 'attribute_not_exists(#pk) OR #deleted = :true AND #dropped = :dropped',
      values: { name, dropped, true: true, false: false },
    });
  }
  const all = (await readState(store, app)).systems;
  const changes = all
    .filter((system) => system.private && admitted.some(({ name, private: asked }) => asked && name === system.name))
    .map(({ name }) => ({ type: 'privacy' as const, system: name, private: true, sequence: declared }));
  if (changes.length) await recordAccess(store, app, changes);
  if (fits) return all;
  throw new Problem(400, `An app can have at most ${LIMITS.systemsPerApp} systems.`, { field: 'system' });
}

/** Creates a system, or changes whether it is private. True if one that was there has changed. */
export async function declareSystem(store: Store, app: App, system: System, accepted?: number): Promise<boolean> {
  const known = (await ensureSystems(store, app, [system], accepted)).find(({ name }) => name === system.name);
  // One that was dropped meanwhile must still come back private.
  if ((known?.private ?? false) === system.private) return false;
  const sequence = await nextSequence(store, app);
  const apply = (): Promise<void> => setPrivacy(store, app, system, sequence);
  // The ledger must never hold a widening that did not happen.
  if (!system.private) await apply();
  await recordAccess(store, app, [{ type: 'privacy', system: system.name, private: system.private, sequence }], apply);
  return true;
}

/** Withdraws everything accepted for a system so far. False when there is no such system. */
export async function dropSystem(store: Store, app: App, name: string): Promise<boolean> {
  const system = await store.table.get(SYSTEM, systemKey(app, name));
  if (!system || system.deleted) return false;
  const sequence = await nextSequence(store, app);
  await recordAccess(store, app, [{ type: 'drop', system: name, sequence }], () =>
    setDropped(store, app, name, sequence),
  );
  return true;
}

/** With the deleted ones. */
export function listStoredSystems({ table }: Store, app: App): Promise<StoredSystem[]> {
  return table.list(SYSTEM, statePartition(app), { prefix: systemKey(app, '').sk });
}

// A restored table may not know the system. It is then stored as a deleted one, which remembers that it is private.

/** Does nothing after a later declaration. */
export async function setPrivacy({ table }: Store, app: App, system: System, sequence: number): Promise<void> {
  const asDeleted = ['#deleted = if_not_exists(#deleted, :true)', '#dropped = if_not_exists(#dropped, :zero)'];
  await table.update(SYSTEM, systemKey(app, system.name), {
    set: ['#name = :name', '#private = :private', '#declared = :sequence', ...asDeleted],
    if: 'attribute_not_exists(#declared) OR #declared < :sequence',
    values: { ...system, sequence, true: true },
  });
}

/** Does nothing after this drop or a later one. */
export async function setDropped({ table }: Store, app: App, name: string, sequence: number): Promise<void> {
  await table.update(SYSTEM, systemKey(app, name), {
    set: ['#name = :name', '#private = if_not_exists(#private, :false)', '#deleted = :true', '#dropped = :sequence'],
    if: 'attribute_not_exists(#pk) OR #dropped < :sequence',
    values: { name, sequence, true: true, false: false },
  });
}
