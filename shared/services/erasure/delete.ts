import pMap from 'p-map';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { App } from '../../store/app.ts';
import type { JobRecord } from '../../store/jobs.ts';
import { deleteErasedSegments } from '../../store/people/erased.ts';
import { blankOwnUploads } from '../../store/people/own-uploads.ts';
import { readReceipt, updateReceipt } from '../../store/receipts.ts';
import { nextSequence } from '../../store/sequence.ts';
import { readState } from '../../store/state.ts';
import type { Store } from '../../store/store.ts';
import { refreshPerson } from '../identity/refresh.ts';
import { deleteLeftovers } from './leftovers.ts';
import { scrubJob } from './scrub.ts';

/** After this long no further file is begun, and a new message carries on. A timeout would use up a delivery. */
const BUDGET_MS = 60_000;
/** A message looks for its build's end after a tenth of the last build's time or of its own wait, and at least this often. */
const MAX_WAIT_SECONDS = 60;
const FEW = { concurrency: 4 };

/**
 * Deletes what an erasure withdrew, and releases the links that it ended. The person's own lines go from jobs' files at
 * once. Only the erasure's build shows which words were theirs alone, so batches are scrubbed again once it is served.
 */
export async function deleteErased(
  store: Store,
  app: App,
  id: string,
  knowledge: Knowledge,
  deadline = Date.now() + BUDGET_MS,
): Promise<void> {
  const receipt = await readReceipt(store, app, id);
  if (!receipt) return;
  const resume = (seconds = 0): Promise<void> => store.erasureQueue.send([{ app: app.id, erasure: id }], seconds);
  const { buildVersion = 0 } = receipt;
  const { builds, model } = await readState(store, app);
  const isRebuilt = (builds.served ?? 0) >= buildVersion;
  // The sweep asks again for a build that has failed, and sends a new message.
  const isBuilding = !isRebuilt && (builds.failed?.buildVersion ?? 0) < buildVersion;
  const wait = Math.min(
    MAX_WAIT_SECONDS,
    Math.ceil(Math.max(1, model?.buildMs ?? 0, Date.now() - receipt.time) / 10_000),
  );
  if (receipt.awaitsBuild && isBuilding) return resume(wait);

  await pMap(receipt.people, (key) => deleteErasedSegments(store, app, key, !receipt.system), FEW);
  await pMap(receipt.people, (key) => refreshPerson(store, app, key, knowledge, { thorough: true }), FEW);
  await pMap(receipt.people, (key) => blankOwnUploads(store, app, key, receipt), FEW);
  // It is kept, so that what has been scrubbed for this erasure stays so however many others follow.
  const sequence = receipt.sequence ?? (await nextSequence(store, app));
  await updateReceipt(store, app, id, { sequence });
  const jobs = await deleteLeftovers(store, app);
  const isEarlierBatch = (job: JobRecord): boolean =>
    job.type === 'batch' && job.state !== 'failed' && (job.sequence ?? 0) < sequence;
  // A job that has not finished is scrubbed as it ends.
  for (const job of jobs.filter(({ finishedAt }) => finishedAt)) {
    const due = { sequence, buildVersion: isRebuilt && isEarlierBatch(job) ? buildVersion : 0 };
    if (!(await scrubJob(store, app, job, due, deadline))) return resume();
  }
  if (isRebuilt || !jobs.some(isEarlierBatch)) return updateReceipt(store, app, id, { cleaned: true });
  await updateReceipt(store, app, id, { awaitsBuild: isBuilding });
  if (isBuilding) await resume();
}
