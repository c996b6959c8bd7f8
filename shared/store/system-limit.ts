import { LIMITS } from '../contract/limits.ts';
import { recordType } from '../core/record-type.ts';
import type { System } from '../domain/activity.ts';
import type { App } from './app.ts';
import { readState, statePartition } from './state.ts';
import type { Store } from './store.ts';

// Each system is an item of its own, so no condition can count them. Callers take turns on one item instead, which lists
// the systems that were let in and may not be written yet. Whoever comes next counts those, and writes them too. A
// caller that dies therefore leaves systems, which can be seen and deleted, and never a place that is lost.

export interface AdmittedSystem extends System {
  /** `StoredSystem.dropped` when it was let in. Once that has risen, the system has been written and dropped again. */
  dropped: number;
}

const ADMISSION = recordType<{ turn: number; systems: AdmittedSystem[] }>('admission of systems');

/**
 * Makes room for all of `systems` that were not dropped after `sequence`, or for none. Either way the caller is to write
 * those that are `admitted`.
 */
export async function admitSystems(
  store: Store,
  app: App,
  systems: readonly System[],
  sequence: number,
): Promise<{ admitted: AdmittedSystem[]; fits: boolean }> {
  const key = { pk: statePartition(app), sk: 'admission' };
  for (;;) {
    const { turn = 0, systems: last = [] } = (await store.table.get(ADMISSION, key)) ?? {};
    const state = await readState(store, app);
    const live = new Set(state.systems.map(({ name }) => name));
    const droppedAt = (name: string): number => state.dropped.get(name) ?? 0;
    const unwritten = last.filter(({ name, dropped }) => !live.has(name) && dropped === droppedAt(name));
    const admitted = new Map(unwritten.map((system) => [system.name, system]));
    for (const { name, private: isPrivate } of systems) {
      if (live.has(name) || droppedAt(name) > sequence) continue;
      admitted.set(name, {
        name,
        private: isPrivate || admitted.get(name)?.private === true,
        dropped: droppedAt(name),
      });
    }
    const all = [...admitted.values()];
    if (all.length === unwritten.length) return { admitted: all, fits: true };
    if (live.size + all.length > LIMITS.systemsPerApp) return { admitted: unwritten, fits: false };
    const isMyTurn = { if: 'attribute_not_exists(#pk) OR #turn = :turn', values: { turn } };
    if (await store.table.put(ADMISSION, { ...key, turn: turn + 1, systems: all }, isMyTurn))
      return { admitted: all, fits: true };
  }
}
