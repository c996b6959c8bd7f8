import { setTimeout as sleep } from 'node:timers/promises';
import { ReceiveMessageCommand, SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { clientConfig } from '../../infra/local/emulators.ts';
import { parseName, resolveTemplate, synthesize } from '../../infra/local/template.ts';
import { seededRandom } from '../../shared/core/hash.ts';
import { createClient } from '../../client/client.ts';
import { Problem } from '../../shared/core/problem.ts';
import { control, forkStack } from '../harness/forked-stack.ts';
import type { Intercept } from '../harness/proxy.ts';
import { recorder } from '../harness/rights.ts';
import { findTraces } from '../harness/traces.ts';
import { storeAt } from '../store.ts';
import { corrupted, type FaultName, FAULTS } from './faults.ts';
import {
  answersOf,
  BATCH,
  erase,
  fillLeaver,
  importTable,
  LATE_LEAVER,
  LEAVER,
  type Persist,
  recommend,
  runJob,
  stateOf,
  strandsOf,
  until,
  untilErased,
} from './workload.ts';

// `FAULT_SCHEDULES=200 npm test -- test/faults/faults` runs the long suite.
const SCHEDULES = Number(process.env.FAULT_SCHEDULES ?? 2);
const FIRST_SEED = Number(process.env.FAULT_SEED ?? 1);
/** Schedules run side by side, each in an app of its own. */
const ROUND = Math.min(SCHEDULES, 20);
/** Together with the kill -9, these end fewer invocations than a message or a job's step has attempts. */
const [CRASHES_A_ROUND, FAILURES_A_SCHEDULE] = [2, 1];

const POISON = '{"Records": [';

/** By app id, which every call's body or URL holds. */
const intercepts = new Map<string, Intercept>();
const calls = recorder();
const struck = new Map<string, number>();
let stack: Awaited<ReturnType<typeof forkStack>>;
let faultFree: Awaited<ReturnType<typeof stateOf>>;

const note = (fault: string) => struck.set(fault, (struck.get(fault) ?? 0) + 1);
const sqs = () => new SQSClient({ ...clientConfig(stack.running.endpoints.sqs), useQueueUrlAsEndpoint: false });
const deadLetterQueues = () => stack.running.outputs.DeadLetterQueues.split(',').map(parseName);

async function newApp() {
  const { url, key: operator } = stack.running;
  const { id, key } = await createClient({ url, key: operator }).createApp({ name: 'faults', jobs: 20 });
  const persist: Persist = async (run) => {
    const attempt = () =>
      run(createClient({ url: stack.running.url, key, retries: 0 })).then(
        (answer) => [answer],
        (error) => {
          if (error instanceof Problem && error.status < 500) throw error;
        },
      );
    return (await until(attempt))[0];
  };
  return { id, persist };
}

/** The whole workload, in an order drawn from `random`, while a newcomer keeps asking for a list. */
async function runWorkload(persist: Persist, random: () => number, midway?: () => Promise<void>) {
  await Promise.all([importTable(persist), fillLeaver(persist)]);
  let isWorking = true;
  const watch = () =>
    until(async () => {
      expect((await persist((client) => recommend(client, 'u9'))).personalised).toBe(true);
      return !isWorking;
    });
  const work = async () => {
    const strands = [
      () => erase(persist, LEAVER, random() * 2500),
      // It ends before the erasure, or is under way, or starts after it.
      () => sleep(random() * 2000).then(async () => expect(await runJob(persist, BATCH)).toBe('done')),
      ...strandsOf(persist),
      ...(midway ? [midway] : []),
    ];
    const [erasure] = await Promise.all(strands.map((strand) => sleep(random() * 1500).then(strand)));
    // It races with the build that the erasure has asked for.
    expect(await runJob(persist)).toBe('done');
    await untilErased(persist, erasure);
  };
  await Promise.all([watch(), work().finally(() => (isWorking = false))]);
  return stateOf(persist);
}

function faultsFrom(random: () => number, crashes: { left: number }): Intercept {
  const failures = { left: FAILURES_A_SCHEDULE };
  const budgets: Partial<Record<FaultName, { left: number }>> = {
    'a worker killed in the middle of its work': crashes,
    'an error that outlasts the retries': failures,
    'a snapshot corrupted as it is stored': failures,
  };
  const crash = (lambda: string) => control(stack.running, 'crash', lambda);
  /** The strikes that each struck call has yet to meet. After them it gets through. */
  const pending = new Map<string, (typeof FAULTS)[FaultName][]>();
  return (call, forward) => {
    const identity = call.url + call.body.toString('latin1', 0, 2000);
    if (!pending.has(identity)) {
      const [name, fault] =
        Object.entries(FAULTS).find(([, { fits, chance }]) => fits(call) && random() < chance) ?? [];
      if (!name || (budgets[name] && budgets[name].left-- <= 0)) return forward();
      note(name);
      pending.set(identity, Array(fault.times ?? 1).fill(fault));
    }
    const fault = pending.get(identity)!.pop();
    if (!fault) pending.delete(identity);
    return fault ? fault.strike({ call, forward, random, crash }) : forward();
  };
}

/** Waits for the sweep's work where a crash has left some. Nothing else may be needed to be rid of the person. */
async function expectNoTraces(apps: { id: string; persist: Persist }[], user: string): Promise<void> {
  const ids = apps.map(({ id }) => id);
  const find = () => findTraces(stack.running, ids, [user]);
  if ((await find()).length) {
    note('traces left for the sweep');
    await control(stack.running, 'invoke', 'sweep').catch(() => control(stack.running, 'invoke', 'sweep'));
    await expect.poll(find, { timeout: 150_000, interval: 2000 }).toEqual([]);
  }
  for (const { persist } of apps) expect(await answersOf(persist)).not.toContain(user);
}

/** Somebody whom the batches name is erased when their records have expired and not their files, or the reverse. */
async function eraseAmidExpiry(apps: { id: string; persist: Persist }[], first: 'items' | 'objects'): Promise<void> {
  // A call that dies between recording a job and starting it leaves one that waits for good.
  const isOver = ({ state, createdAt }) =>
    state === 'waiting' ? Date.parse(createdAt) < Date.now() - 60_000 : ['done', 'failed'].includes(state);
  const isIdle = async ({ persist }) => (await persist((client) => client.listJobs({}))).jobs.every(isOver);
  const start = Date.now();
  await Promise.all(apps.map((app) => until(() => isIdle(app))));
  note(`expiry of ${first} first`);
  await stack.expire[first](start + 30 * 86_400_000 - 1000);
  await Promise.all(apps.map(async ({ persist }) => untilErased(persist, await erase(persist, LATE_LEAVER))));
  await expectNoTraces(apps, LATE_LEAVER);
}

async function deadLetters(): Promise<string[]> {
  const queues = deadLetterQueues().map(async (QueueUrl) => {
    const peek = new ReceiveMessageCommand({ QueueUrl, MaxNumberOfMessages: 10, VisibilityTimeout: 0 });
    return (await sqs().send(peek)).Messages?.map(({ Body }) => Body!) ?? [];
  });
  return (await Promise.all(queues)).flat();
}

beforeAll(async () => {
  const route: Intercept = async (call, forward) => {
    const text = call.url + call.body.toString('latin1', 0, 2000);
    const intercept = call.caller === 'local' ? undefined : intercepts.entries().find(([id]) => text.includes(id))?.[1];
    const answer = await (intercept ? intercept(call, forward) : forward());
    calls.record(call, answer.status);
    return answer;
  };
  stack = await forkStack(route, { quiet: true });
  const { id, persist } = await newApp();
  faultFree = await runWorkload(persist, seededRandom(0));
  // Without faults no sweep is needed: a refresh that was under way clears up after itself.
  await until(async () => !(await findTraces(stack.running, [id], [LEAVER])).length);
  expect(JSON.stringify(faultFree)).not.toContain(LEAVER);
});

afterAll(() => stack.stop());

test('a poison message and the test event of S3 hold up nothing', async () => {
  const deployment = resolveTemplate(await synthesize(), { api: '', sqs: '' });
  const queues = deployment
    .all('AWS::Lambda::EventSourceMapping')
    .map(({ EventSourceArn }) => parseName(EventSourceArn));
  const send = (QueueUrl: string, MessageBody: string) => sqs().send(new SendMessageCommand({ QueueUrl, MessageBody }));
  for (const queue of queues) await send(queue, POISON);
  await send(queues[0], JSON.stringify({ Service: 'Amazon S3', Event: 's3:TestEvent', Bucket: 'any' }));

  // These go through all four queues.
  const { persist } = await newApp();
  await importTable(persist);
  await untilErased(persist, await erase(persist));
  expect((await persist((client) => client.listSystems())).systems.map(({ users }) => users)).toEqual([11, 11]);
});

const rounds = Array.from({ length: Math.ceil(SCHEDULES / ROUND) }, (_, round) =>
  Array.from({ length: ROUND }, (_, i) => FIRST_SEED + round * ROUND + i),
);

test.for(rounds)(
  'the schedules from seed %i, with a kill -9, end in the fault-free state, with no trace of the erased',
  { timeout: 1_800_000 },
  async (seeds) => {
    onTestFinished(() => intercepts.clear());
    const crashes = { left: CRASHES_A_ROUND };
    const killStack = async () => {
      note('kill -9 of the stack');
      await stack.killAndRestart();
    };
    const apps = await Promise.all(seeds.map(newApp));
    const states = apps.map(({ id, persist }, i) => {
      intercepts.set(id, faultsFrom(seededRandom(seeds[i]), crashes));
      return runWorkload(persist, seededRandom(-seeds[i]), i === 0 ? killStack : undefined);
    });
    await Promise.allSettled(states);
    expect(await findTraces(stack.running, [apps[0].id], [LATE_LEAVER])).not.toEqual([]);
    for (const [i, state] of states.entries()) expect.soft(await state, `seed ${seeds[i]}`).toEqual(faultFree);
    await expectNoTraces(apps, LEAVER);
    await eraseAmidExpiry(apps, Math.ceil(seeds[0] / ROUND) % 2 ? 'objects' : 'items');
  },
);

test('the last good model serves on when a build cannot store a sound one', async () => {
  const { id, persist } = await newApp();
  await importTable(persist);
  const before = await persist((client) => recommend(client, 'u9'));
  const { fits } = FAULTS['a snapshot corrupted as it is stored'];
  intercepts.set(id, (call, forward) => forward(fits(call) ? corrupted(call.body) : call.body));

  expect(await runJob(persist)).toBe('failed');
  await control(stack.running, 'crash', 'api');
  expect(await persist((client) => recommend(client, 'u9'))).toEqual(before);
});

test('a snapshot that rots in the bucket gives no wrong list, and is built again', async () => {
  const { id, persist } = await newApp();
  await importTable(persist);
  const before = await persist((client) => recommend(client, 'u9'));
  const { bucket } = storeAt(stack.running.endpoints, stack.running.outputs);
  for await (const { key } of bucket.list(`models/${id}/`)) await bucket.write(key, corrupted(await bucket.read(key)));

  await control(stack.running, 'crash', 'api');
  expect(await persist((client) => recommend(client, 'u9'))).toEqual(before);
});

test('only the poison ends among the dead letters, and no role lacks a right that recovery needs', async () => {
  await expect.poll(deadLetters, { timeout: 120_000, interval: 500 }).toEqual([POISON, POISON, POISON, POISON]);
  expect(await calls.refused()).toEqual([]);
  console.log(`Faults in ${SCHEDULES} schedules:`, Object.fromEntries(struck));
});
