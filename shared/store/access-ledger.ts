import { recordType } from '../core/record-type.ts';
import type { ListedResource } from '../domain/resource.ts';
import type { App } from './app.ts';
import type { Key } from './aws/item.ts';
import { randomId } from './id.ts';
import type { Store } from './store.ts';

// Changes to who may see what are also kept in the bucket, where restoring the table cannot take them back. The table
// holds a mark for each entry that it has applied, and a checkpoint below which it has applied them all.

export type Visibility = Pick<ListedResource, 'system' | 'id' | 'added' | 'hidden' | 'deleted'>;

/** Applying one again, or after a later one, changes nothing: keys only ever end, and the rest goes by `sequence`. */
export type AccessChange =
  | { type: 'revocation'; key: string }
  | { type: 'expiry'; key: string; expires: number }
  /** Of the keys that were made before `time`, all but these had ended. */
  | { type: 'keys'; time: number; live: string[] }
  | { type: 'suspension'; suspended: boolean; sequence: number }
  | { type: 'privacy'; system: string; private: boolean; sequence: number }
  /** `account` is a keyed hash. */
  | { type: 'unlink'; account: string; sequence: number }
  | { type: 'drop'; system: string; sequence: number }
  | { type: 'resources'; resources: Visibility[]; sequence: number; position: number };

const ENTRY = recordType<{ changes: AccessChange[] }>('entry of the access ledger');
const MARK = recordType<{ expires: number }>('mark of an applied entry');
const CHECKPOINT = recordType<{ upTo: string }>('checkpoint of the access ledger');

/** Nobody who began to write an entry this long ago is still at it. */
const SETTLED_MS = 3_600_000;
/** The checkpoint has long passed a mark by then. */
const MARK_SECONDS = 7 * 86_400;

export const marksPartition = (app: App): string => `${app.id}#access`;

const folder = (app: App): string => `access/${app.id}/`;
const checkpointKey = (app: App): Key => ({ pk: marksPartition(app), sk: 'checkpoint' });
const MARKS = 'mark#';

/** Ids sort by time. */
const idAt = (time: number): string => time.toString(36).padStart(9, '0');

/** The entry comes first, so that the sweep finishes a change that was interrupted. Without `apply` it has been made. */
export async function recordAccess(
  store: Store,
  app: App,
  changes: AccessChange[],
  apply?: () => Promise<unknown>,
): Promise<void> {
  const id = idAt(Date.now()) + randomId();
  if (!apply) await markApplied(store, app, [id]);
  await store.bucket.save(ENTRY, folder(app) + id, { changes });
  if (!apply) return;
  await apply();
  await markApplied(store, app, [id]);
}

export function markApplied({ table }: Store, app: App, ids: readonly string[]): Promise<void> {
  const expires = Math.floor(Date.now() / 1000) + MARK_SECONDS;
  return table.putAll(
    MARK,
    ids.map((id) => ({ pk: marksPartition(app), sk: MARKS + id, expires })),
  );
}

export async function readEntry({ bucket }: Store, app: App, id: string): Promise<AccessChange[]> {
  return (await bucket.load(ENTRY, folder(app) + id)).changes;
}

/** The entries after the checkpoint that have no mark, the oldest first. */
export async function listUnapplied({ table, bucket }: Store, app: App, checkpoint = ''): Promise<string[]> {
  const objects = bucket.list(folder(app), folder(app) + checkpoint);
  const ids = await Array.fromAsync(objects, ({ key }) => key.slice(folder(app).length));
  const marks = await table.listRaw(marksPartition(app), { from: MARKS + checkpoint });
  const applied = new Set(marks.map(({ sk }) => sk.slice(MARKS.length)));
  return ids.filter((id) => !applied.has(id));
}

/** Undefined until the app has been swept. */
export async function readCheckpoint({ table }: Store, app: App): Promise<string | undefined> {
  return (await table.get(CHECKPOINT, checkpointKey(app)))?.upTo;
}

/** Everything that was listed at `listedAt` has been applied. */
export async function writeCheckpoint({ table }: Store, app: App, listedAt: number): Promise<void> {
  await table.put(CHECKPOINT, { ...checkpointKey(app), upTo: idAt(listedAt - SETTLED_MS) });
}

/** An app's own ledger goes with it, so its deletion is kept beside the erasures. No app's id has an underscore. */
const DELETED_APPS = 'erasures/_apps/';

export function recordDeletedApp({ bucket }: Store, id: string): Promise<void> {
  return bucket.write(DELETED_APPS + id, 'deleted', 'text/plain');
}

export function listDeletedApps({ bucket }: Store): Promise<string[]> {
  return Array.fromAsync(bucket.list(DELETED_APPS), ({ key }) => key.slice(DELETED_APPS.length));
}
