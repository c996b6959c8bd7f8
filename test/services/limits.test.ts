import { setImmediate } from 'node:timers/promises';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { Gate } from '../../functions/http/gate.ts';
import { takeSlot } from '../../shared/services/access/job-limit.ts';
import { routes } from '../../shared/services/api/routes.ts';
import { priceList } from '../../shared/contract/prices.ts';
import { recordUsage } from '../../shared/services/metering/billing.ts';
import { buildStatement } from '../../shared/services/metering/statement.ts';
import { createApp } from '../../shared/store/apps.ts';
import { releaseSlot, renewSlot } from '../../shared/store/job-slots.ts';
import { Meter } from '../../shared/services/metering/meter.ts';
import { RateLimiter } from '../../shared/services/access/rate.ts';
import { SlowCalls } from '../../shared/services/access/slow-calls.ts';
import { readTallies } from '../../shared/store/usage.ts';
import { newStore } from '../store.ts';

vi.hoisted(() => (process.env.POWERTOOLS_METRICS_DISABLED = 'true'));

const store = await newStore();
const prices = priceList.parse({ recommendations: 1000 });
const pass = (ms) => vi.setSystemTime(Date.now() + ms);

let app, caller;
beforeEach(async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.parse('2027-01-30T23:59:59Z') });
  vi.stubEnv('PRICES', '{}').stubEnv('CALLS_PER_SECOND', '100');
  app = await createApp(store, { name: 'app', rate: 50, jobs: 2 });
  caller = { app, key: { id: 'key' } };
});
afterEach(() => void vi.useRealTimers());

const statement = async () => buildStatement(await readTallies(store, app, '2027-01-01', '2027-12-31'));

describe('the meter', () => {
  test('an instance knows its own spending at once, and the others’ within two seconds', async () => {
    const [one, other] = [new Meter(store, prices), new Meter(store, prices)];
    expect([await one.spent(app), await other.spent(app)]).toEqual([0, 0]);
    await one.record(caller, { recommendations: 3 });
    await other.record(caller, { recommendations: 4 });
    expect(await one.spent(app)).toBe(3);
    pass(2000);
    expect([await one.spent(app), await other.spent(app)]).toEqual([7, 7]);
  });

  test('spending carries over midnight, and starts again with the month', async () => {
    const meter = new Meter(store, prices);
    for (const spent of [1, 2, 1]) {
      await meter.record(caller, { recommendations: 1 });
      expect(await meter.spent(app)).toBe(spent);
      pass(86_400_000);
    }
    expect((await statement()).days.map(({ day }) => day)).toEqual(['2027-01-30', '2027-01-31', '2027-02-01']);
  });

  test('a call whose write failed goes with the next write, even for another key', async () => {
    const meter = new Meter(store, prices);
    const put = vi.spyOn(store.table, 'putOwn').mockRejectedValue(new Error('down'));
    await expect(meter.record(caller, { recommendations: 1 })).rejects.toThrow('down');
    put.mockRestore();
    await meter.record({ app, key: { id: 'another' } }, { recommendations: 1 });
    expect((await statement()).calls.recommendations).toBe(2);
  });

  test('a write that arrives late undoes nothing', async () => {
    const meter = new Meter(store, prices);
    const put = vi.spyOn(store.table, 'putOwn');
    await meter.record(caller, { recommendations: 1 });
    const first = put.mock.lastCall;
    await meter.record(caller, { recommendations: 1 });
    await store.table.putOwn(...first);
    expect((await statement()).calls.recommendations).toBe(2);
  });

  test('background work is billed once, though it is delivered again the next day', async () => {
    const work = { id: 'upload', accepted: Date.now() };
    await recordUsage(store, app, work, { assignments: 500 });
    pass(86_400_000);
    await recordUsage(store, app, work, { assignments: 500 });
    expect((await statement()).units.assignments).toBe(500);
  });
});

test('instances share a rate limit, each going a tenth past it at most', async () => {
  const limiters = Array.from({ length: 4 }, () => new RateLimiter(store));
  let admitted = 0;
  for (let call = 0; call < 400; call++) {
    const limiter = limiters[call % 4];
    if (limiter.admit(app)) admitted++;
    await limiter.report(app);
  }
  expect(admitted).toBeGreaterThanOrEqual(50);
  expect(admitted).toBeLessThanOrEqual(50 + 4 * 5);
  pass(1000);
  expect(limiters[0].admit(app)).toBe(true);
});

describe('slow calls, at the default rate of an account with ten instances', () => {
  /** The instances that an app holds, on average, when this many clients make two-second calls for 200 seconds. */
  async function instancesHeld(clients) {
    const greedy = await createApp(store, { name: 'greedy' });
    const instances = Array.from({ length: clients }, () => new SlowCalls(store));
    let calls = 0;
    for (let round = 0; round < 100; round++) {
      const busy = instances.filter((instance) => instance.secondsToWait(greedy) === 0);
      pass(2000);
      for (const instance of busy) await instance.count(greedy, 2000);
      calls += busy.length;
    }
    expect(instances.map((instance) => instance.secondsToWait(app))).toEqual(Array(clients).fill(0));
    return calls / 100;
  }

  test('two at a time are never refused', async () => expect(await instancesHeld(2)).toBe(2));

  test('the gate says how long to wait, and lets a neighbour through meanwhile', async () => {
    const gate = new Gate(store, prices);
    const greedy = await createApp(store, { name: 'greedy' });
    const call = (of, work) => gate.admit({ app: of, key: { scopes: ['read'] } }, routes.recommend, work);
    // Three calls that hold an instance each for 20.1 s: 30 s of the share, of which 15 had been saved up.
    const ended = Promise.withResolvers();
    const slow = [1, 2, 3].map(() => call(greedy, () => ended.promise));
    await setImmediate();
    pass(20_100);
    ended.resolve();
    await Promise.all(slow);
    const answer = async () => 'answered';
    await expect(call(greedy, answer)).rejects.toMatchObject({ status: 429, retryAfter: 15 });
    expect(await call(app, answer)).toBe('answered');
    pass(15_000);
    expect(await call(greedy, answer)).toBe('answered');
  });

  test('ten at a time get little more than two instances', async () => {
    const held = await instancesHeld(10);
    expect(held).toBeGreaterThan(2);
    expect(held).toBeLessThan(2.5);
  });
});

describe('job slots', () => {
  const start = (job) =>
    takeSlot(store, app, job).then(
      () => job,
      ({ status }) => status,
    );

  test('of jobs that start together, only the limit get in, and an ended one makes room', async () => {
    const started = (await Promise.all(['a', 'b', 'c', 'd', 'e'].map(start))).filter((outcome) => outcome !== 429);
    expect(started).toHaveLength(2);
    await releaseSlot(store, app, started[0]);
    await renewSlot(store, app, started[0]);
    expect([await start('f'), await start('g')]).toEqual(['f', 429]);
  });

  test('a job that has died loses its slot, and one that goes on keeps it', async () => {
    await Promise.all(['dead', 'alive'].map(start));
    pass(15 * 60_000);
    await renewSlot(store, app, 'alive');
    pass(15 * 60_000);
    expect([await start('next'), await start('another')]).toEqual(['next', 429]);
  });
});
