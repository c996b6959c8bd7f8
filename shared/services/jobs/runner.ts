import pMap from 'p-map';
import { assemble } from '../../domain/assemble.ts';
import type { Corpus } from '../../domain/corpus.ts';
import { ShardBuilder } from '../../domain/shard.ts';
import { readCatalogue } from '../../store/catalogue.ts';
import { JOB_FILES, type JobFile, jobPath, loadJobFile, saveJobFile } from '../../store/job-files.ts';
import { releaseSlot, renewSlot } from '../../store/job-slots.ts';
import { type JobRecord, readJob, updateJob } from '../../store/jobs.ts';
import { loadKnowledge, pinKnowledge } from '../../store/knowledge.ts';
import { BUCKETS } from '../../store/people/keys.ts';
import { readBucket } from '../../store/people/read.ts';
import { readSequence } from '../../store/sequence.ts';
import { readState } from '../../store/state.ts';
import type { JobContext } from '../../analytics/steps.ts';
import { scrubJob } from '../erasure/scrub.ts';
import { recordUsage } from '../metering/billing.ts';
import type { JobRun } from '../stored-job.ts';
import { type AnyJob, loadSteps } from './load-steps.ts';
import { sumStepTimes } from './progress.ts';

/** How many tasks read the people's buckets. */
const READERS = 8;

const CONTENT_TYPES: Record<string, string> = {
  html: 'text/html; charset=utf-8',
  csv: 'text/csv; charset=utf-8',
  json: 'application/json',
  jsonl: 'application/jsonl',
};

/** The state machine's steps, in order: start, a Map of read, plan, a Map of work, and finish; or, after an error, fail. */
export interface Step {
  step: 'start' | 'read' | 'plan' | 'work' | 'finish' | 'fail';
  task?: number;
  /** For `fail`: what to tell the caller. */
  failure?: string;
}

/** Every step may be run again. Returns the tasks of the Map that follows. */
export async function runStep(run: JobRun, { step, task = 0, failure }: Step): Promise<number[]> {
  const { store, app, id } = run;
  const record = await readJob(store, app, id);
  if (!record) return [];
  const job = await loadSteps(record.type);
  let tasks = 0;
  if (!record.finishedAt && step !== 'fail') {
    const started = performance.now();
    await renewSlot(store, app, id);
    try {
      const change = await STEPS[step](run, job, task, record);
      await updateJob(store, app, id, { ...change, [`${step}${task}`]: Math.ceil(performance.now() - started) });
      tasks = change.tasks ?? 0;
    } finally {
      if (step !== 'finish') await clearUpIfLate(run);
    }
  }
  if (step === 'finish' || step === 'fail') await end(run, job, failure);
  return numbers(tasks);
}

const numbers = (count: number): number[] => Array.from({ length: count }, (_, i) => i);
const loadAll = <T>(run: JobRun, file: (task: number) => JobFile<T>, count: number): Promise<T[]> =>
  pMap(numbers(count), (task) => loadJobFile(run, file(task)), { concurrency: 8 });

const STEPS: Record<
  Exclude<Step['step'], 'fail'>,
  (run: JobRun, job: AnyJob, task: number, record: JobRecord) => Promise<Partial<JobRecord>>
> = {
  async start(run, job) {
    const { store, app } = run;
    const params = { ...(await loadJobFile(run, JOB_FILES.params)), ...(await job.begin?.(run)) };
    const [sequence, knowledge] = await Promise.all([readSequence(store, app), pinKnowledge(store, app)]);
    await saveJobFile(run, JOB_FILES.settings, { params, knowledge });
    return { state: 'reading', tasks: READERS, sequence, target: job.target?.(params) };
  },

  async read(run, _job, task) {
    const shard = new ShardBuilder();
    const buckets = numbers(BUCKETS).filter((bucket) => bucket % READERS === task);
    await pMap(buckets, async (bucket) => {
      for await (const person of readBucket(run.store, run.app, bucket)) shard.add(person);
    });
    await saveJobFile(run, JOB_FILES.shard(task), shard.finish());
    return {};
  },

  async plan(run, job) {
    const { store, app } = run;
    const resources = await readCatalogue(store, app, { compact: job.compactsCatalogue });
    const [shards, { systems }] = await Promise.all([loadAll(run, JOB_FILES.shard, READERS), readState(store, app)]);
    const corpus = assemble(systems, shards, resources);
    const tasks = await job.plan(await loadContext(run, corpus));
    await Promise.all([saveJobFile(run, JOB_FILES.corpus, corpus), saveJobFile(run, JOB_FILES.tasks, tasks)]);
    return { state: 'working', tasks: tasks.length };
  },

  async work(run, job, task) {
    const [context, tasks] = await Promise.all([loadContext(run), loadJobFile(run, JOB_FILES.tasks)]);
    await saveJobFile(run, JOB_FILES.partial(task), await job.work(context, tasks[task]));
    return {};
  },

  async finish(run, job, _task, record) {
    const { store, app, id } = run;
    const [context, partials] = await Promise.all([loadContext(run), loadAll(run, JOB_FILES.partial, record.tasks!)]);
    await saveJobFile(run, JOB_FILES.result, await job.reduce(context, partials));
    const folder = jobPath(app, id, 'files/');
    const files = await Array.fromAsync(store.bucket.list(folder), ({ key }) => key.slice(folder.length));
    return { files, scrubs: {}, finishedAt: Date.now() };
  },
};

async function loadContext(run: JobRun, assembled?: Corpus): Promise<JobContext<unknown> & JobRun> {
  const { store, app, id } = run;
  const [settings, corpus] = await Promise.all([
    loadJobFile(run, JOB_FILES.settings),
    assembled ?? loadJobFile(run, JOB_FILES.corpus),
  ]);
  return {
    ...run,
    corpus,
    params: settings.params,
    knowledge: () => loadKnowledge(store, app, settings.knowledge),
    save: (name, body) =>
      store.bucket.write(jobPath(app, id, `files/${name}`), body, CONTENT_TYPES[name.split('.').at(-1)!]),
  };
}

/**
 * By the time its state shows that it has ended, a job is billed, its slot is free and its files hold nobody who was
 * erased. One that failed is free, and leaves no files.
 */
async function end(run: JobRun, job: AnyJob, failure = 'The job failed.'): Promise<void> {
  const { store, app, id } = run;
  const record = await readJob(store, app, id);
  if (!record) return;
  const isDone = isFinished(record);
  const work = { id, accepted: record.createdAt, key: record.key };
  if (isDone) await recordUsage(store, app, work, { jobMilliseconds: sumStepTimes(record) });
  await releaseSlot(store, app, id);
  const settings = isDone ? undefined : await loadJobFile(run, JOB_FILES.settings).catch(() => undefined);
  await job.end?.(run, isDone ? undefined : { message: failure, params: settings?.params });
  await clearUp(run, record);
  const failed = { state: 'failed' as const, message: failure, finishedAt: Date.now(), files: [] };
  await updateJob(store, app, id, isDone ? { state: 'done' } : failed);
  // Another task may have written meanwhile, and seen no sign of the failure.
  if (!isDone) await clearUp(run, record);
}

const isFinished = ({ finishedAt, state }: JobRecord): boolean => finishedAt !== undefined && state !== 'failed';

/** An erasure leaves a job alone until its `finishedAt` is set, so the scrub here must come after that. */
async function clearUp({ store, app, id }: JobRun, record: JobRecord): Promise<void> {
  await store.bucket.deleteUnder(jobPath(app, id, isFinished(record) ? 'work/' : ''));
  if (isFinished(record)) await scrubJob(store, app, record);
}

/** A task runs on when another has failed the job, and a repeated one may outlast the job too. */
async function clearUpIfLate(run: JobRun): Promise<void> {
  const { store, app, id } = run;
  const record = await readJob(store, app, id);
  if (!record?.finishedAt) return;
  await updateJob(store, app, id, { scrubs: {} });
  await clearUp(run, { ...record, scrubs: {} });
}
