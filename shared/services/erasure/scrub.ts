import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import type { App } from '../../store/app.ts';
import { listErasedSince } from '../../store/erasure-log.ts';
import { jobPath } from '../../store/job-files.ts';
import { type JobRecord, listJobs, updateJob } from '../../store/jobs.ts';
import { personKey } from '../../store/people/keys.ts';
import type { Store } from '../../store/store.ts';

// A job's files name people only in JSON Lines, as each line's `user`. Erasure takes those lines out.

/** Scrubs every job's files. A running job is scrubbed as it ends. */
export async function scrubJobs(store: Store, app: App): Promise<void> {
  for await (const job of listJobs(store, app)) await scrubJob(store, app, job);
}

/** Takes the people who were erased since a job started out of its files. */
export async function scrubJob(store: Store, app: App, job: JobRecord): Promise<void> {
  const personal = job.files?.filter((name) => name.endsWith('.jsonl')) ?? [];
  if (!personal.length) return;
  const erasures = await listErasedSince(store, app, job.sequence ?? 0);
  if (erasures.length === (job.scrubbed ?? 0)) return;
  const erased = new Set(erasures.flat());
  for (const name of personal) {
    const key = jobPath(app, job.id, `files/${name}`);
    const { body } = await store.bucket.open(key);
    const kept = Readable.from(createInterface({ input: body }))
      .filter((line: string) => line !== '' && !erased.has(personKey(app, (JSON.parse(line) as { user: string }).user)))
      .map((line: string) => `${line}\n`);
    await store.bucket.write(key, kept, 'application/jsonl');
  }
  await updateJob(store, app, job.id, { scrubbed: erasures.length });
  // This may have overwritten the work of a scrub that knew of a later erasure.
  await scrubJob(store, app, { ...job, scrubbed: erasures.length });
}
