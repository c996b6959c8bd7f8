import { LRUCache } from 'lru-cache';
import { type RecordType, recordType } from '../core/record-type.ts';
import type { ResourceChange } from '../domain/changes.ts';
import type { Erasures } from '../model/orphans.ts';
import type { App } from './app.ts';
import { increment, type Key, upgradeItem } from './aws/item.ts';
import { CHANGE_SEGMENT, type ChangeSegment, decodeChanges } from './change-segments.ts';
import { randomId } from './id.ts';
import { cachedState, headKey, LOG_HEAD, parseState, type State, statePartition } from './state.ts';
import type { Store } from './store.ts';

/** What has happened since the model was built, and must not wait for the next one. */
export interface Log {
  changes: ResourceChange[];
  /** The keyed hashes of people who were erased or merged away. */
  hidden: Set<string>;
  /** Those of them who were erased, and whose resources and tags go with them. */
  erased: Erasures['people'];
}

/** The system that an erasure is limited to, if any. */
interface ErasureScope {
  system?: string;
}

/** A person who is hidden from the model, by their keyed hash. One who was merged away has no `scope`. */
const HIDDEN_PERSON = recordType<{ erased: string; scope?: ErasureScope }>('log entry');

const PREFIX = 'change#';

export function logChanges(store: Store, app: App, segments: readonly ChangeSegment[]): Promise<void> {
  const size = segments.reduce((sum, segment) => sum + segment.size, 0);
  return append(store, app, CHANGE_SEGMENT, segments, size);
}

/** Hides people, by their keyed hashes, from the model that is served. An erasure's `scope` also hides what only they had. */
export function hideFromModel(store: Store, app: App, people: readonly string[], scope?: ErasureScope): Promise<void> {
  const entries = people.map((erased) => ({ erased, scope }));
  return append(store, app, HIDDEN_PERSON, entries, people.length);
}

/** `size` is how many changes the entries hold. */
async function append<T>(
  { table }: Store,
  app: App,
  type: RecordType<T>,
  entries: readonly T[],
  size: number,
): Promise<void> {
  const items = entries.map((entry) => ({ ...entry, pk: statePartition(app), sk: PREFIX + randomId() }));
  await table.putAll(type, items);
  await table.update(LOG_HEAD, headKey(app, 'log'), { set: [increment('#version', ':size')], values: { size } });
}

export async function logKeys({ table }: Store, app: App): Promise<Key[]> {
  return (await table.listRaw(statePartition(app), { prefix: PREFIX })).map(({ pk, sk }) => ({ pk, sk }));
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
  const items = await store.table.listRaw(statePartition(app));
  const state = parseState(items);
  const entries = items.filter(({ sk }) => sk.startsWith(PREFIX));
  const people = entries.flatMap((entry) => ('erased' in entry ? upgradeItem(HIDDEN_PERSON, entry) : []));
  const log = {
    changes: entries.flatMap((entry) =>
      'erased' in entry ? [] : decodeChanges(upgradeItem(CHANGE_SEGMENT, entry), state),
    ),
    hidden: new Set(people.map(({ erased }) => erased)),
    erased: people.flatMap(({ erased: key, scope }) => (scope ? { key, ...scope } : [])),
  };
  const served = { state, log };
  logs.set(app.id, { version, served });
  return served;
}
