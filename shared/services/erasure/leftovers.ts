import type { App } from '../../store/app.ts';
import type { StoredObject } from '../../store/aws/bucket.ts';
import { listErasedSince } from '../../store/erasure-log.ts';
import { JOB_FILES, jobsFolder, parseJobPath } from '../../store/job-files.ts';
import { hasEnded, type JobRecord, listJobs, updateJob } from '../../store/jobs.ts';
import type { Store } from '../../store/store.ts';

/** A job's parameters are written before its record, by a call that has ended within this time. */
const CREATION_MS = 5 * 60_000;
/** Every step writes a file, and its retries are over within this time. */
const STALLED_MS = 86_400_000;

/**
 * Deletes the files that no job needs, which a scrub would not find: those of a job that failed or whose record has
 * expired, and the work files of one that is done. The lifecycle rule is not enough, since a scrub restarts a file's age.
 * Returns the app's jobs.
 */
export async function deleteLeftovers(store: Store, app: App, now = Date.now()): Promise<JobRecord[]> {
  // Listed first, so that no file is taken for a leftover because its job is newer than the list of records.
  const objects = await Array.fromAsync(store.bucket.list(jobsFolder(app)));
  const jobs = new Map((await Array.fromAsync(listJobs(store, app))).map((job) => [job.id, job]));
  const leftovers: StoredObject[][] = [];
  for (const [id, files] of Map.groupBy(objects, ({ key }) => parseJobPath(key).id)) {
    const job = jobs.get(id);
    const isStalled = job && !hasEnded(job) && files.every(({ modified }) => modified < now - STALLED_MS);
    // A local stack may have been stopped, and its job is left to carry on unless it may hold somebody who was erased.
    if (isStalled && (await listErasedSince(store, app, job.sequence ?? 0)).size) {
      const message = 'The job made no progress for a day, and was ended so that an erasure could delete its data.';
      const failure = { state: 'failed' as const, message, finishedAt: now, files: [] };
      await updateJob(store, app, id, failure);
      Object.assign(job, failure);
    }
    leftovers.push(files.filter((file) => isLeftover(file, job, now)));
  }
  await store.bucket.delete(leftovers.flat().map(({ key }) => key));
  return [...jobs.values()];
}

function isLeftover({ key, modified }: StoredObject, job: JobRecord | undefined, now: number): boolean {
  const { path } = parseJobPath(key);
  if (!job) return path !== JOB_FILES.params.path || modified < now - CREATION_MS;
  return job.state === 'failed' || (job.state === 'done' && path.startsWith('work/'));
}
