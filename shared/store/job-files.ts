import { recordType, type RecordType, renameFields } from '../core/record-type.ts';
import type { Corpus } from '../domain/corpus.ts';
import type { Shard } from '../domain/shard.ts';
import type { App } from './app.ts';
import type { Store } from './store.ts';

export const jobsFolder = (app: App): string => `jobs/${app.id}/`;

/** A job's objects: its `result`, its report's `files/`, and under `work/` what is deleted when it ends. */
export const jobPath = (app: App, id: string, path = ''): string => `${jobsFolder(app)}${id}/${path}`;

export function parseJobPath(key: string): { id: string; path: string } {
  const [, , id, ...path] = key.split('/');
  return { id, path: path.join('/') };
}

/** What a job's first step fixes for the others. */
export interface JobSettings {
  params: object;
  /** The id of the knowledge base. */
  knowledge: string;
}

/** An object that one step of a job leaves for a later one, or for the caller. */
export interface JobFile<T> {
  path: string;
  type: RecordType<T>;
}

const SETTINGS = recordType<JobSettings>("job's settings file", [
  (old: JobSettings) => ({ ...old, params: renameFields({ ticket: 'buildVersion', stamp: 'sequence' })(old.params) }),
]);

export const JOB_FILES = {
  params: { path: 'work/params', type: recordType<object>("job's parameter file") },
  settings: { path: 'work/settings', type: SETTINGS },
  shard: (task: number): JobFile<Shard> => ({ path: `work/shard-${task}`, type: recordType('shard') }),
  corpus: { path: 'work/corpus', type: recordType<Corpus>('corpus') },
  tasks: { path: 'work/tasks', type: recordType<unknown[]>('list of tasks') },
  /** A build's artifacts of the whole app. The snapshot will not do for its tasks, as a later build may delete it. */
  sharedArtifacts: { path: 'work/shared-parts', type: recordType<Record<string, unknown>>('file of artifacts') },
  partial: (task: number): JobFile<unknown> => ({ path: `work/partial-${task}`, type: recordType("task's result") }),
  result: { path: 'result', type: recordType<unknown>("job's result") },
};

interface JobLocation {
  store: Pick<Store, 'bucket'>;
  app: App;
  id: string;
}

export function saveJobFile<T>({ store, app, id }: JobLocation, { path, type }: JobFile<T>, data: T): Promise<void> {
  return store.bucket.save(type, jobPath(app, id, path), data);
}

export function loadJobFile<T>({ store, app, id }: JobLocation, { path, type }: JobFile<T>): Promise<T> {
  return store.bucket.load(type, jobPath(app, id, path));
}
