import { Readable } from 'node:stream';
import { createInterface } from 'node:readline';
import { recordType } from '../core/record-type.ts';
import type { App } from './app.ts';
import { jobPath } from './job-files.ts';
import { JOB_DAYS, type JobRecord, listJobs, updateJob } from './jobs.ts';
import { hideFromModel } from './log.ts';
import { nextSequence } from './sequence.ts';
import type { Store } from './store.ts';

// A job's files name people only in JSON Lines, as each line's `user`. Erasure takes those lines out.

const ERASED_PEOPLE = recordType<{ people: readonly string[]; expires: number }>('entry of the erasure log');

export const erasureLogPartition = (app: Pick<App, 'id'>): string => `${app.id}#erasure-log`;

/** The keyed hash of a person's id. */
type KeyOf = (person: string) => string;

const sortable = (sequence: number): string => `${sequence}`.padStart(16, '0');

/** Call once the people are erased in the table. Hides them from the model, and marks them for `scrubJobs`. */
export async function logErasure(store: Store, app: App, people: readonly string[]): Promise<void> {
  const sk = sortable(await nextSequence(store, app));
  const expires = Math.floor(Date.now() / 1000) + (JOB_DAYS + 7) * 86_400;
  await store.table.put(ERASED_PEOPLE, { pk: erasureLogPartition(app), sk, people, expires });
  await hideFromModel(store, app, people);
}

/** Scrubs every job's files. A running job is scrubbed as it ends. */
export async function scrubJobs(store: Store, app: App, keyOf: KeyOf): Promise<void> {
  for await (const job of listJobs(store, app)) await scrubJob(store, app, job, keyOf);
}

/** Takes the people who were erased since a job started out of its files. */
export async function scrubJob(store: Store, app: App, job: JobRecord, keyOf: KeyOf): Promise<void> {
  const personal = job.files?.filter((name) => name.endsWith('.jsonl')) ?? [];
  if (!personal.length) return;
  const since = { from: sortable((job.sequence ?? 0) + 1) };
  const erasures = await store.table.list(ERASED_PEOPLE, erasureLogPartition(app), since);
  if (erasures.length === (job.scrubbed ?? 0)) return;
  const erased = new Set(erasures.flatMap(({ people }) => people));
  for (const name of personal) {
    const key = jobPath(app, job.id, `files/${name}`);
    const { body } = await store.bucket.open(key);
    const kept = Readable.from(createInterface({ input: body }))
      .filter((line: string) => line !== '' && !erased.has(keyOf((JSON.parse(line) as { user: string }).user)))
      .map((line: string) => `${line}\n`);
    await store.bucket.write(key, kept, 'application/jsonl');
  }
  await updateJob(store, app, job.id, { scrubbed: erasures.length });
  // This may have overwritten the work of a scrub that knew of a later erasure.
  await scrubJob(store, app, { ...job, scrubbed: erasures.length }, keyOf);
}
