import { readRecords } from '../../importers/read.ts';
import { describeFailure } from '../../importers/report.ts';
import type { ImportReport } from '../../contract/import-report.ts';
import { Problem } from '../../core/problem.ts';
import type { App } from '../../store/app.ts';
import { queueRefresh } from '../../store/people/refresh-queue.ts';
import type { Store } from '../../store/store.ts';
import { advanceUpload, closeImportRequest, type ImportRequest, type Upload } from '../../store/uploads.ts';
import { requestBuild } from '../builds/schedule.ts';
import { recordUsage } from '../metering/billing.ts';
import { type Arrival, resolveImportRequest, openArrival } from './arrival.ts';
import { addRecord, emptyBatch, FULL, isFull, storeBatch } from './batch.ts';

export interface Budget {
  isOutOfTime: () => boolean;
  full?: typeof FULL;
}

/** Profiles are only a cache, so the rest of the file and the build go first. */
const REFRESH_SECONDS = { midway: 600, end: 30 };
/** How long the build waits for the files that were said to follow. */
const MORE_SECONDS = 300;
const PROGRESS_MS = 500;

/** Imports a file, or the rest of it. False when time ran out, and the same arrival has to be handled again. */
export async function importArrival(store: Store, app: App, arrival: Arrival, budget: Budget): Promise<boolean> {
  const request = await resolveImportRequest(store, app, arrival);
  if (!request) return true;
  const upload = await advanceUpload(store, app, request.id, { state: 'importing' });
  if (upload) {
    let keys: string[] | undefined = [];
    let error: string | undefined;
    try {
      keys = await storeFile(store, app, arrival, request, upload, budget);
      if (!keys) return false;
      error = describeFailure(upload.report);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      error = problem.message + (upload.position ? ' The rows that are counted have been stored.' : '');
    }
    await finish(store, app, request, { ...upload, error }, keys ?? []);
  }
  await store.bucket.deleteVersion(arrival.key, arrival.etag);
  await closeImportRequest(store, app, request.id);
  return true;
}

/** Moves `upload` on after each batch. Returns the people of the last one, or undefined when time ran out. */
async function storeFile(
  store: Store,
  app: App,
  arrival: Arrival,
  request: ImportRequest,
  upload: Upload,
  { isOutOfTime, full }: Budget,
): Promise<string[] | undefined> {
  const source = openArrival(store.bucket, arrival);
  const report = structuredClone(upload.report);
  let [batch, position, shown] = [emptyBatch(), 0, Date.now()];
  const flush = async (): Promise<string[]> => {
    const keys = await storeBatch(store, app, batch, report, request, position);
    Object.assign(upload, { position, report: structuredClone(report) });
    batch = emptyBatch();
    return keys;
  };
  for await (const records of readRecords(source, request.options)) {
    for (const record of records) if (position++ >= upload.position) addRecord(batch, record, report, request);
    if (position <= upload.position) continue;
    if (isFull(batch, full) || isOutOfTime()) {
      await queueRefresh(store, app, await flush(), { delaySeconds: REFRESH_SECONDS.midway });
      await bill(store, app, request, report);
      await advanceUpload(store, app, request.id, { position, report });
      if (isOutOfTime()) return undefined;
    }
    if (Date.now() - shown > PROGRESS_MS) {
      await advanceUpload(store, app, request.id, { progress: source.reached / source.size });
      shown = Date.now();
    }
  }
  return flush();
}

async function finish(store: Store, app: App, request: ImportRequest, upload: Upload, keys: string[]): Promise<void> {
  const { position, report, error } = upload;
  const isOwn = request.options.user !== undefined;
  const isStored = report.counts.rows > report.counts.rejected;
  const buildVersion = !isOwn && isStored ? await requestBuild(store, app, request.more ? MORE_SECONDS : 0) : undefined;
  // The files before this one may be waiting for its build.
  if (!isOwn && !isStored && !request.more) await store.buildQueue.send([{ app: app.id }]);
  await queueRefresh(store, app, keys, isOwn ? { changes: countFacts(report) } : { delaySeconds: REFRESH_SECONDS.end });
  await bill(store, app, request, report);
  const state = error ? 'failed' : 'stored';
  await advanceUpload(store, app, request.id, { state, progress: 1, position, report, buildVersion, error });
}

function countFacts({ counts }: ImportReport): number {
  return counts.assignments + counts.interactions + counts.dislikes + counts.removals;
}

async function bill(
  store: Store,
  app: App,
  { id, accepted, keyId }: ImportRequest,
  report: ImportReport,
): Promise<void> {
  const assignments = countFacts(report) + report.counts.resources;
  if (assignments) await recordUsage(store, app, { id, accepted, key: keyId }, { assignments });
}
