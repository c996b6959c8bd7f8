import pMap from 'p-map';
import { marksPartition } from '../../store/access-ledger.ts';
import type { App } from '../../store/app.ts';
import { listAppRecords } from '../../store/apps.ts';
import { cataloguePartition } from '../../store/catalogue.ts';
import { erasureLogPartition } from '../../store/erasure-log.ts';
import { slotsPartition } from '../../store/job-slots.ts';
import { jobsPartition } from '../../store/jobs.ts';
import { keysPartition } from '../../store/keys.ts';
import { peoplePartitions } from '../../store/people/keys.ts';
import { ratePartition } from '../../store/rates.ts';
import { receiptsPartition } from '../../store/receipts.ts';
import { sequencePartition } from '../../store/sequence.ts';
import { statePartition } from '../../store/state.ts';
import type { Store } from '../../store/store.ts';
import { uploadsPartitions } from '../../store/uploads.ts';

/** Not the ledger of erasures, which holds no readable id, and keeps people erased if a backup brings the app back. */
const FOLDERS = ['uploads', 'models', 'jobs', 'knowledge', 'access'];
const BATCH = 500;
/** Work that was under way, and upload links that were already given out, may write after an app's deletion. */
const REPEAT_MS = 7 * 86_400_000;

/** All but its usage, which holds nothing about people. */
function listPartitions(app: App): string[] {
  return [
    ...peoplePartitions(app),
    ...uploadsPartitions(app),
    cataloguePartition(app),
    erasureLogPartition(app),
    jobsPartition(app),
    keysPartition(app),
    marksPartition(app),
    ratePartition(app),
    receiptsPartition(app),
    slotsPartition(app),
    statePartition(app),
    sequencePartition(app),
  ];
}

/** Removes a deleted app's data. False if the deadline came first. */
export async function purgeApp({ table, bucket }: Store, app: App, deadline: number): Promise<boolean> {
  const drain = async <T>(all: AsyncIterable<T>, remove: (batch: T[]) => Promise<void>): Promise<boolean> => {
    const batch: T[] = [];
    for await (const one of all) {
      if (Date.now() > deadline) return false;
      if (batch.push(one) === BATCH) await remove(batch.splice(0));
    }
    await remove(batch);
    return true;
  };
  const items = listPartitions(app).map((pk) => () => drain(table.queryRaw(pk), (keys) => table.deleteAll(keys)));
  const objects = FOLDERS.map(
    (folder) => () => drain(bucket.list(`${folder}/${app.id}/`), (batch) => bucket.delete(batch.map(({ key }) => key))),
  );
  const done = await pMap([...items, ...objects], (purge) => Date.now() <= deadline && purge(), { concurrency: 4 });
  return done.every(Boolean);
}

/** For the hourly sweep. */
export async function purgeDeletedApps(store: Store, deadline: number): Promise<void> {
  for (const app of await listAppRecords(store)) {
    if (app.deleted && Date.now() < app.deleted + REPEAT_MS) await purgeApp(store, app, deadline);
  }
}
