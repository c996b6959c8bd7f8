import type { System } from '../domain/activity.ts';
import { LIMITS } from '../contract/limits.ts';
import { Problem } from '../core/problem.ts';
import type { App } from './app.ts';
import type { Key } from './aws/item.ts';
import { nextSequence } from './sequence.ts';
import { readState, statePartition, SYSTEM } from './state.ts';
import type { Store } from './store.ts';

const systemKey = (app: App, name: string): Key => ({ pk: statePartition(app), sk: `system#${name}` });
const IS_ABSENT = 'attribute_not_exists(#pk) OR #deleted = :true AND #dropped <= :sequence';

/**
 * Registers those of `systems` that are new, before their records are written, and returns all of the app's. Of two
 * that share a name the first counts. With `sequence`, a system that was dropped after it stays dropped. One that was
 * private when it was dropped comes back private.
 */
export async function ensureSystems(
  store: Store,
  app: App,
  systems: readonly System[],
  sequence = Number.MAX_SAFE_INTEGER,
): Promise<System[]> {
  const known = (await readState(store, app)).systems;
  const added = systems.filter(({ name }) => !known.some((system) => system.name === name));
  if (!added.length) return known;
  const byName = Map.groupBy(added, ({ name }) => name);
  if (known.length + byName.size > LIMITS.systemsPerApp) {
    throw new Problem(400, `An app can have at most ${LIMITS.systemsPerApp} systems.`, { field: 'system' });
  }
  for (const [name, [system]] of byName) {
    const privacy = `#private = ${system.private ? ':true' : 'if_not_exists(#private, :false)'}`;
    await store.table.update(SYSTEM, systemKey(app, name), {
      set: ['#name = :name', privacy, '#deleted = :false', '#dropped = if_not_exists(#dropped, :zero)'],
      if: IS_ABSENT,
      values: { name, sequence, true: true, false: false },
    });
  }
  return (await readState(store, app)).systems;
}

/** Creates a system, or changes whether it is private. */
export async function declareSystem(store: Store, app: App, system: System): Promise<void> {
  await ensureSystems(store, app, [system]);
  await store.table.update(SYSTEM, systemKey(app, system.name), {
    set: ['#private = :private'],
    values: { ...system },
  });
}

/** Withdraws everything accepted for a system so far. False when there is no such system. */
export async function dropSystem(store: Store, app: App, name: string): Promise<boolean> {
  const system = await store.table.get(SYSTEM, systemKey(app, name));
  if (!system || system.deleted) return false;
  await store.table.update(SYSTEM, system, {
    set: ['#deleted = :true', '#dropped = :sequence'],
    if: '#dropped < :sequence',
    values: { sequence: await nextSequence(store, app), true: true },
  });
  return true;
}
