import { afterEach, describe, expect, test, vi } from 'vitest';
import { isProtective } from '../../functions/http/protective.ts';
import { requestBuild, scheduleBuild, sweepBuilds } from '../../shared/services/builds/schedule.ts';
import { deleteDropped } from '../../shared/services/builds/dropped.ts';
import { refuseIfBlocked } from '../../shared/services/import/blocked.ts';
import { importArrival } from '../../shared/services/import/import.ts';
import { chooseKnowledge } from '../../shared/services/knowledge/change.ts';
import { recordUsage } from '../../shared/services/metering/billing.ts';
import { createApp } from '../../shared/store/apps.ts';
import { addChanges, markFailed, nextBuildVersion, publish, releaseLease } from '../../shared/store/builds.ts';
import { readCatalogue } from '../../shared/store/catalogue.ts';
import { readState } from '../../shared/store/state.ts';
import { declareSystem, dropSystem } from '../../shared/store/systems.ts';
import { listUploads } from '../../shared/store/uploads.ts';
import { readTallies } from '../../shared/store/usage.ts';
import { newStore } from '../store.ts';

vi.stubEnv('PRICES', '{}');
afterEach(() => vi.useRealTimers());

const emulated = await newStore();

/** An app with a model, whose scheduler the test runs. Its builds take no time. */
async function setUp(settings) {
  const [messages, refreshes, started] = [[], [], []];
  const store = {
    ...emulated,
    buildQueue: { send: async (sent, delay = 0) => messages.push({ ...sent[0], at: Date.now() + 1000 * delay }) },
    refreshQueue: { send: async (sent) => refreshes.push(...sent) },
    stateMachine: { start: async ({ job }) => started.push(job) },
  };
  const app = await createApp(store, { name: 'test', ...settings });
  const build = async () => {
    await deleteDropped(store, app);
    const { systems, builds } = await readState(store, app);
    const buildVersion = await nextBuildVersion(store, app);
    await publish(store, app, { buildVersion, systems, changes: builds.changes, builtAt: Date.now(), buildMs: 0 });
  };
  await declareSystem(store, app, { name: 'shop', private: false });
  await build();
  /** Delivers the messages that are due, and counts the builds that they start. */
  async function deliver() {
    let builds = 0;
    for (let i; (i = messages.findIndex(({ at }) => at <= Date.now())) >= 0;) {
      await scheduleBuild(store, app, messages.splice(i, 1)[0].after);
      for (const job of started.splice(0)) {
        await build();
        await releaseLease(store, app, job);
        builds++;
      }
    }
    return builds;
  }
  const sweep = () => sweepBuilds(store, app).then(deliver);
  return { store, app, messages, refreshes, deliver, sweep };
}

describe.each([
  ['at its cap', { cap: 0 }, /spending cap/],
  ['suspended', { suspended: true }, /suspended/],
])('an app that is %s', (_, settings, cause) => {
  test('gets no build for a model that is merely old, and is not billed for one', async () => {
    const { store, app, sweep } = await setUp(settings);
    await addChanges(store, app, 1000);
    expect(await sweep()).toBe(0);
    await recordUsage(store, app, { id: 'build', accepted: Date.now() }, { jobMilliseconds: 1000 });
    expect(await readTallies(store, app, '2000-01-01', '3000-01-01')).toEqual([]);
  });

  test('imports no file that reaches the bucket', async () => {
    const { store, app } = await setUp(settings);
    const key = `uploads/${app.id}/a.csv`;
    await store.bucket.write(key, 'system,resource,title\nshop,r,Title');
    const { body, size, etag } = await store.bucket.open(key);
    body.resume();
    const arrival = { app: app.id, key, size, etag, time: Date.now() };
    await refuseIfBlocked(store, app, arrival);
    await importArrival(store, app, arrival, { isOutOfTime: () => false });
    expect(await Array.fromAsync(listUploads(store, app, 9))).toMatchObject([
      { state: 'failed', error: expect.stringMatching(cause) },
    ]);
    expect(await readCatalogue(store, app)).toEqual([]);
  });
});

test.each([
  [{ cap: 0 }, 10],
  [{ cap: 1 }, 13],
])('of 13 builds that an app with %j asks for, %i start at once, and the rest share one', async (settings, prompt) => {
  const { store, app, messages, deliver } = await setUp(settings);
  // At the start of a wait of the queue's longest delay.
  vi.setSystemTime(Math.ceil(Date.now() / 899_000) * 899_000);
  let builds = 0;
  for (let i = 0; i < 13; i++) builds += await requestBuild(store, app).then(deliver);
  expect([builds, messages.length]).toEqual([prompt, Number(prompt < 13)]);
  vi.setSystemTime(Date.now() + 601_000);
  expect(await deliver()).toBe(Number(prompt < 13));
  const { model, builds: asked } = await readState(store, app);
  expect(model.buildVersion).toBeGreaterThan(asked.wanted);
});

test('the sweep builds in a change to a system whose call died, even at the cap', async () => {
  const { store, app, refreshes, sweep } = await setUp({ cap: 0 });
  await declareSystem(store, app, { name: 'shop', private: true });
  expect([await sweep(), await sweep(), refreshes.length]).toEqual([1, 0, 0]);
  await dropSystem(store, app, 'shop');
  expect([await sweep(), await sweep(), refreshes.length]).toEqual([1, 0, 64]);
});

test('choosing the same knowledge base starts no build, unless the last one failed', async () => {
  const { store, app, messages } = await setUp({});
  const ask = async (choice) => (await chooseKnowledge(store, app, choice), messages.splice(0).length);
  expect([await ask({}), await ask({ id: 'k' }), await ask({ id: 'k' })]).toEqual([0, 1, 0]);
  await markFailed(store, app, { buildVersion: await nextBuildVersion(store, app), message: 'Failed' });
  expect(await ask({ id: 'k' })).toBe(1);
});

test.each([
  [[{ system: 's', id: 'r', hidden: true }], true],
  [[{ system: 's', id: 'r', hidden: true, title: 'New' }], false],
  [[{ system: 's', id: 'r', hidden: false }], false],
  [[{ system: 's', id: 'r', hidden: true }, null], false],
])('posting %j only protects data: %s', (resources, expected) => {
  expect(isProtective('postResources', () => ({ resources }))).toBe(expected);
});
