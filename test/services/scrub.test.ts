import { expect, test, vi } from 'vitest';
import { recordType } from '../../shared/core/record-type.ts';
import { batchJob } from '../../shared/services/batch/job.ts';
import { deleteErased } from '../../shared/services/erasure/delete.ts';
import { sweepErasures } from '../../shared/services/erasure/erasures.ts';
import { deleteLeftovers } from '../../shared/services/erasure/leftovers.ts';
import { runStep } from '../../shared/services/jobs/runner.ts';
import type { Bucket } from '../../shared/store/aws/bucket.ts';
import { markFailed } from '../../shared/store/builds.ts';
import { logErasure } from '../../shared/store/erasure-log.ts';
import { JOB_FILES, jobPath, saveJobFile } from '../../shared/store/job-files.ts';
import { createJob, jobsPartition, listJobs, readJob, updateJob } from '../../shared/store/jobs.ts';
import { personKey } from '../../shared/store/people/keys.ts';
import { readReceipt, writeReceipt } from '../../shared/store/receipts.ts';
import { ensureSystems } from '../../shared/store/systems.ts';
import { jobsHandlers } from '../../functions/routes/jobs.ts';
import { randomId } from '../../shared/store/id.ts';
import { corpusOf } from '../corpus.ts';
import { toJsonLines } from '../importers/files.ts';
import { knowledge } from '../recommend/knowledge.ts';
import { newStore } from '../store.ts';

vi.stubEnv('PRICES', '{}');

const DAY = 86_400_000;
const linesOf = (...users: string[]) => toJsonLines(...users.map((user) => ({ user })));

async function setUp() {
  const [store, app] = [await newStore(), { id: randomId(), secret: 'secret' }];
  const path = (job, name) => jobPath(app, job, `files/${name}`);
  const world = {
    store,
    app,
    addJob: async (id, files, type = 'evaluate') => {
      await createJob(store, app, id, { type });
      for (const [name, text] of Object.entries(files)) await store.bucket.write(path(id, name), text);
      await saveJobFile({ store, app, id }, JOB_FILES.result, {});
      await updateJob(store, app, id, { state: 'done', finishedAt: Date.now(), files: Object.keys(files) });
      await store.bucket.deleteUnder(jobPath(app, id, 'work/'));
    },
    accept: async (user, buildVersion?) => {
      const people = [personKey(app, user)];
      await logErasure(store, app, people);
      await writeReceipt(store, app, { id: user, people, found: true, time: Date.now(), buildVersion });
    },
    /** Whether the receipt says that all is deleted. */
    deliver: async (user, deadline?) => {
      await deleteErased(store, app, user, knowledge, deadline);
      return (await readReceipt(store, app, user)).cleaned ?? false;
    },
    erase: async (user) => {
      await world.accept(user);
      expect(await world.deliver(user)).toBe(true);
    },
    read: async (job, name) => String(await store.bucket.read(path(job, name))),
    keys: () => Array.fromAsync(store.bucket.list('jobs/'), ({ key }) => key.slice(`jobs/${app.id}/`.length)),
    getJob: (id) => jobsHandlers.getJob({ id }, { store, app }),
  };
  return world;
}

/** Runs `meanwhile` just before the next call of a bucket's method. */
function before(bucket: Bucket, method: 'write' | 'replace' | 'deleteUnder', meanwhile) {
  const original = bucket[method].bind(bucket);
  vi.spyOn(bucket, method).mockImplementationOnce(async (...args) => {
    await meanwhile();
    return original(...args);
  });
}

test("a slow scrub does not put back what a later one took out of a job's file", async () => {
  const { store, addJob, erase, read } = await setUp();
  await addJob('job', { 'all.jsonl': linesOf('ann', 'bob', 'cy') });
  before(store.bucket, 'replace', () => erase('bob'));
  await erase('ann');
  expect(await read('job', 'all.jsonl')).toBe(linesOf('cy'));
});

test('a scrub does not bring back a file that expires under it', async () => {
  const { store, addJob, erase, keys } = await setUp();
  await addJob('job', { 'all.jsonl': linesOf('ann', 'bob') });
  before(store.bucket, 'replace', () => store.expire.objects(Date.now() + 31 * DAY));
  await erase('ann');
  expect(await keys()).toEqual([]);
});

test('a scrub copes with any character, a file in several parts, and one that ends empty', async () => {
  const { addJob, erase, read } = await setUp();
  const others = ['a\u2028b\u2029c\r\n', ...Array(300).fill('漢'.repeat(10_000))];
  await addJob('job', { 'all.jsonl': linesOf('ann', ...others), 'one.jsonl': linesOf('ann') });
  await erase('ann');
  expect((await read('job', 'all.jsonl')) === linesOf(...others)).toBe(true);
  expect(await read('job', 'one.jsonl')).toBe('');
});

test('a scrub that runs out of time carries on, however many erasures follow, and writes only what changes', async () => {
  const { store, app, addJob, accept, deliver, read } = await setUp();
  await addJob('one', { 'a.jsonl': linesOf('ann', 'bob'), 'b.jsonl': linesOf('cy') });
  await addJob('two', { 'a.jsonl': linesOf('bob', 'ann') });
  const replace = vi.spyOn(store.bucket, 'replace');
  await accept('ann');
  const outcomes = [];
  for (const other of ['x', 'y', 'z', 'w']) {
    outcomes.push(await deliver('ann', 0));
    await accept(other);
  }
  expect(outcomes).toEqual([false, false, false, true]);
  expect(await store.drain('erasure')).toEqual(Array(3).fill({ app: app.id, erasure: 'ann' }));
  expect(replace).toHaveBeenCalledTimes(2);
  expect([await read('one', 'a.jsonl'), await read('two', 'a.jsonl')]).toEqual([linesOf('bob'), linesOf('bob')]);
});

test("a batch loses the person's own lines before the build, which the sweep asks for again only if it fails", async () => {
  const { store, app, addJob, accept, deliver, read } = await setUp();
  await addJob('job', { 'a.jsonl': linesOf('ann', 'bob') }, 'batch');
  await accept('ann', 7);
  expect(await deliver('ann')).toBe(false);
  expect(await read('job', 'a.jsonl')).toBe(linesOf('bob'));
  await sweepErasures(store, app);
  expect([(await store.drain('erasure')).length, await store.drain('build')]).toEqual([2, []]);
  await markFailed(store, app, { buildVersion: 8, message: 'No memory' });
  expect(await deliver('ann')).toBe(false);
  expect(await store.drain('erasure')).toEqual([]);
  await sweepErasures(store, app);
  expect(await store.drain('build')).toHaveLength(1);
});

test('a record that outlives its files gives a 404, and holds up no erasure', async () => {
  const { store, addJob, erase, getJob } = await setUp();
  await addJob('job', { 'all.jsonl': linesOf('ann') });
  await store.expire.objects(Date.now() + 31 * DAY);
  await expect(getJob('job')).rejects.toMatchObject({ status: 404 });
  await erase('ann');
});

test.for(['deleted', 'overdue'])('files whose record is %s go with the next erasure', async (state) => {
  const { store, app, addJob, erase, keys, getJob } = await setUp();
  await addJob('job', { 'all.jsonl': linesOf('ann', 'bob') });
  const key = { pk: jobsPartition(app), sk: 'job' };
  if (state === 'deleted') await store.expire.items(Date.now() + 31 * DAY);
  else await store.table.update(recordType('job'), key, { set: ['#expires = :one'] });
  await expect(getJob('job')).rejects.toMatchObject({ status: 404 });
  expect(await Array.fromAsync(listJobs(store, app))).toEqual([]);
  await erase('ann');
  expect(await keys()).toEqual([]);
});

test('the sweep keeps the files of a job that is starting or running, unless it has stalled since an erasure', async () => {
  const { store, app, accept, keys } = await setUp();
  await saveJobFile({ store, app, id: 'starting' }, JOB_FILES.params, {});
  await createJob(store, app, 'running', { type: 'batch' });
  await deleteLeftovers(store, app);
  expect(await keys()).toEqual(['running/work/params', 'starting/work/params']);
  await deleteLeftovers(store, app, Date.now() + 2 * DAY);
  await accept('ann');
  await deleteLeftovers(store, app);
  expect(await keys()).toEqual(['running/work/params']);
  await deleteLeftovers(store, app, Date.now() + 2 * DAY);
  expect(await keys()).toEqual([]);
  expect(await readJob(store, app, 'running')).toMatchObject({ state: 'failed' });
});

/** A batch for ann and bob whose one task is next. */
async function planBatch({ store, app }) {
  const run = { store, app, id: 'job' };
  const corpus = corpusOf(['ann', 'bob'].map((user) => ({ system: 'shop', user, resource: 'r1' })));
  await ensureSystems(store, app, [{ name: 'shop', private: false }]);
  const params = batchJob.input.parse({ type: 'batch', system: 'shop', strategy: 'popular' });
  await createJob(store, app, 'job', params);
  await saveJobFile(run, JOB_FILES.settings, { params });
  await saveJobFile(run, JOB_FILES.corpus, corpus);
  await saveJobFile(run, JOB_FILES.tasks, [{ part: 1, users: [0, 1] }]);
  await updateJob(store, app, 'job', { state: 'working', tasks: 1 });
  return run;
}

test('a job that races with an erasure shows as done only when the person is in none of its files', async () => {
  const world = await setUp();
  const { store, app, erase, read, keys } = world;
  const run = await planBatch(world);
  await erase('ann');
  await runStep(run, { step: 'work' });
  before(store.bucket, 'deleteUnder', () => Promise.reject(new Error('Killed')));
  await expect(runStep(run, { step: 'finish' })).rejects.toThrow('Killed');
  expect(await readJob(store, app, 'job')).toMatchObject({ state: 'working' });
  await runStep(run, { step: 'finish' });
  expect(await keys()).toEqual(['job/files/recommendations-001.jsonl', 'job/result']);
  expect(JSON.parse(await read('job', 'recommendations-001.jsonl'))).toMatchObject({ user: 'bob' });
});

test('a task that writes after its job has ended leaves nothing of an erased person', async () => {
  const failed = await setUp();
  let run = await planBatch(failed);
  before(run.store.bucket, 'write', () => runStep(run, { step: 'fail' }));
  await runStep(run, { step: 'work' });
  expect(await failed.keys()).toEqual([]);

  const repeated = await setUp();
  run = await planBatch(repeated);
  await runStep(run, { step: 'work' });
  before(run.store.bucket, 'write', async () => {
    await runStep(run, { step: 'finish' });
    await repeated.erase('ann');
  });
  await runStep(run, { step: 'work' });
  expect(await repeated.keys()).toEqual(['job/files/recommendations-001.jsonl', 'job/result']);
  expect(JSON.parse(await repeated.read('job', 'recommendations-001.jsonl'))).toMatchObject({ user: 'bob' });
});
