import { LRUCache } from 'lru-cache';
import type { ResourceChange } from '../domain/changes.ts';
import type { App } from './app.ts';
import { decodeChanges, type ChangeSegment } from './change-segments.ts';
import { randomId } from './id.ts';
import { cachedState, headKey, type State, parseState, statePartition } from './state.ts';
import type { Store } from './store.ts';
import { increment, type Key } from './aws/table.ts';

/** What has happened since the model was built, and must not wait for the next one. */
export interface Log {
  changes: ResourceChange[];
  /** The keyed hashes of people who were erased or merged away. */
  erased: Set<string>;
}

/** A segment of catalogue changes, or a person's keyed hash. */
type LogEntry = ChangeSegment | { erased: string };

const PREFIX = 'change#';

/** `size` is how many changes the entries hold. */
export async function appendToLog(
  { table }: Store,
  app: App,
  entries: readonly LogEntry[],
  size: number,
): Promise<void> {
  await table.putAll(entries.map((entry) => ({ ...entry, pk: statePartition(app), sk: PREFIX + randomId() })));
  await table.update(headKey(app, 'log'), { set: [increment('#version', ':size')], values: { size } });
}

export async function logKeys({ table }: Store, app: App): Promise<Key[]> {
  return (await table.list(statePartition(app), { prefix: PREFIX })).map(({ pk, sk }) => ({ pk, sk }));
}

/** A state, and a log that holds everything its model lacks. It is the same object while neither changes. */
export interface Served {
  state: State;
  log: Log;
}

const logs = new LRUCache<string, { version: string; served: Served }>({ max: 100 });

export async function cachedLog(store: Store, app: App, head?: State): Promise<Served> {
  const { logVersion, model, builds, systems, dropped, knowledge } = head ?? (await cachedState(store, app));
  // A build empties the log between publishing its model and marking it served, so what was read meanwhile must go.
  const version = JSON.stringify([logVersion, model?.buildVersion, builds.served, systems, [...dropped], knowledge]);
  const cached = logs.get(app.id);
  if (cached?.version === version) return cached.served;
  const items = await store.table.list<LogEntry>(statePartition(app));
  const state = parseState(items);
  const entries = items.filter(({ sk }) => sk.startsWith(PREFIX));
  const log = {
    changes: entries.flatMap((entry) => ('data' in entry ? decodeChanges(entry, state) : [])),
    erased: new Set(entries.flatMap((entry) => ('erased' in entry ? entry.erased : []))),
  };
  const served = { state, log };
  logs.set(app.id, { version, served });
  return served;
}
