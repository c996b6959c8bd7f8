import type { JOB_STATES } from '../contract/choices.ts';
import { recordType } from '../core/record-type.ts';
import type { App } from './app.ts';
import { assign, type Key } from './aws/item.ts';
import { randomId } from './id.ts';
import { JOB_FILES, saveJobFile } from './job-files.ts';
import type { Store, StoreWithJobs } from './store.ts';

/** How long a job's record and files are kept. */
export const JOB_DAYS = 30;

export interface JobRecord {
  id: string;
  type: string;
  state: (typeof JOB_STATES)[number];
  createdAt: number;
  finishedAt?: number;
  /** The id of the key that started it. */
  key?: string;
  /** How many tasks the current Map has. Each step records its milliseconds, as `read0`, `work12` and so on. */
  tasks?: number;
  /** Why it failed. */
  message?: string;
  files?: string[];
  /** The app's sequence before the job read anything. */
  sequence?: number;
  /** What a batch's items are. */
  target?: { system: string; kind: string };
  /** By file: how far it has been scrubbed. */
  scrubs?: Record<string, ScrubMark>;
}

export interface ScrubMark {
  /** The app's sequence before the scrub read the erasure log. */
  sequence: number;
  /** Of the model that was current. */
  buildVersion: number;
}

export const hasEnded = ({ state }: JobRecord): boolean => state === 'done' || state === 'failed';

/** Every release writes the same attributes, so that a job's steps can run on both sides of a deployment. */
type StoredJobRecord = Omit<JobRecord, 'sequence'> & { stamp?: number; expires: number };

const JOB = recordType<StoredJobRecord>('job');

const parseJob = ({ stamp, ...job }: StoredJobRecord): JobRecord => ({ ...job, sequence: stamp });

/** DynamoDB deletes a record days late, when its files and the erasures that apply to them may be gone. */
const isExpired = ({ expires }: StoredJobRecord): boolean => expires * 1000 <= Date.now();

export const jobsPartition = (app: Pick<App, 'id'>): string => `${app.id}#jobs`;

const jobKey = (app: App, id: string): Key => ({ pk: jobsPartition(app), sk: id });

/** Sorts by time, so that a listing needs no index. */
export function newJobId(): string {
  return Date.now().toString(36).padStart(9, '0') + randomId();
}

/** Starting the same id again does nothing. */
export async function startJob(
  store: StoreWithJobs,
  app: App,
  id: string,
  params: { type: string },
  key?: string,
): Promise<JobRecord> {
  const record = (await readJob(store, app, id)) ?? (await createJob(store, app, id, params, key));
  await store.stateMachine.start({ app: app.id, job: id });
  return record;
}

export async function createJob(
  store: Pick<Store, 'table' | 'bucket'>,
  app: App,
  id: string,
  params: { type: string },
  key?: string,
): Promise<JobRecord> {
  const createdAt = Date.now();
  const record: JobRecord = { id, type: params.type, state: 'waiting', createdAt, key };
  const expires = Math.floor(createdAt / 1000) + JOB_DAYS * 86_400;
  await saveJobFile({ store, app, id }, JOB_FILES.params, params);
  await store.table.put(JOB, { ...jobKey(app, id), ...record, expires }, { if: 'attribute_not_exists(#pk)' });
  return record;
}

export async function readJob({ table }: Store, app: App, id: string): Promise<JobRecord | undefined> {
  const job = await table.get(JOB, jobKey(app, id));
  return job && !isExpired(job) ? parseJob(job) : undefined;
}

/** The latest first, from the one before `before`. */
export async function* listJobs({ table }: Store, app: App, before?: string): AsyncGenerator<JobRecord> {
  for await (const job of table.query(JOB, jobsPartition(app), { to: before, descending: true, pageSize: 100 })) {
    if (job.id !== before && !isExpired(job)) yield parseJob(job);
  }
}

export async function updateJob(
  { table }: Store,
  app: App,
  id: string,
  { sequence, ...values }: Partial<JobRecord>,
): Promise<void> {
  await table.update(JOB, jobKey(app, id), { ...assign({ ...values, stamp: sequence }), if: 'attribute_exists(#pk)' });
}
