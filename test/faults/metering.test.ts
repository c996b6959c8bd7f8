import pMap from 'p-map';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { createClient } from '../../client/client.ts';
import { seededRandom } from '../../shared/core/hash.ts';
import { forkStack } from '../harness/forked-stack.ts';
import type { Intercept } from '../harness/proxy.ts';
import { FAULTS } from './faults.ts';
import { importTable, recommend } from './workload.ts';

// `METERED_CALLS=10000 npm test -- test/faults/metering` is the long run.
const CALLS = Number(process.env.METERED_CALLS ?? 300);
const CLIENTS = 32;

let intercept: Intercept = (_call, forward) => forward();
let stack, client, since;

beforeAll(async () => {
  stack = await forkStack((call, forward) => intercept(call, forward), { quiet: true });
  const { url, key: operator } = stack.running;
  const app = await createClient({ url, key: operator }).createApp({ name: 'metered', cap: 1e12, rate: 1e6 });
  client = createClient({ url, key: app.key, retries: 0 });
  since = app.created.slice(0, 10);
  await importTable((calls) => calls(client));
});
afterAll(() => stack.stop());

test('every answered call is metered once, and no failed call is', { timeout: 1_800_000 }, async () => {
  const random = seededRandom(1);
  const struck = {};
  intercept = async (call, forward) => {
    if (call.caller !== 'api' || call.service !== 'dynamodb' || random() > 0.1) return forward();
    const names = ['throttling', 'an error that outlasts the retries'];
    if (call.operation === 'PutItem')
      names.push('a 500 after a write that succeeded', 'a refused write that lands late');
    if (call.operation === 'Query') names.push('a short or empty page with a continuation key');
    const name = names[Math.floor(random() * names.length)];
    struck[name] = (struck[name] ?? 0) + 1;
    if (name in FAULTS) return FAULTS[name].strike({ call, forward, random });
    setTimeout(() => void forward().catch(() => {}), 200);
    return FAULTS.throttling.strike({ call });
  };

  let failed = 0;
  const answer = () =>
    recommend(client, 'u9').catch((error) => {
      if (error.status !== 500) throw error;
      failed++;
      return answer();
    });
  await pMap(Array(CALLS).keys(), answer, { concurrency: CLIENTS });
  intercept = (_call, forward) => forward();

  const { days } = await client.getUsage({ from: since });
  const lines = days.flatMap((day) => day.lines).filter(({ kind }) => kind === 'recommendations');
  const total = (field) => lines.reduce((sum, line) => sum + line[field], 0);
  expect([total('quantity'), total('amount')]).toEqual([CALLS, CALLS * 20]);
  expect(Object.keys(struck).length).toBeGreaterThan(2);
  console.log(`${CALLS} calls answered and ${failed} failed, under these faults:`, struck);
});

test('a warm recommendation call takes two round trips: the profile and the meter', async () => {
  let requests = [];
  let hasProfile = false;
  intercept = async (call, forward) => {
    if (call.caller === 'api') requests.push(call.operation);
    const answer = await forward();
    hasProfile ||= call.caller === 'refresh' && call.operation === 'PutItem' && call.body.includes('"covers"');
    return answer;
  };
  await client.postEvents({ events: [{ type: 'tag', system: 'blog', user: 'newcomer', tags: ['jazz', 'owl'] }] });
  await vi.waitUntil(() => hasProfile, { timeout: 120_000 });

  // Now and then a cache is renewed or the rate is reported, beside a call.
  const calls = [];
  while (calls.length < 40) {
    requests = [];
    await recommend(client, 'newcomer', 'auto');
    calls.push(requests.join(' '));
  }
  const [commonest] = [...Map.groupBy(calls, String).values()].toSorted((a, b) => b.length - a.length)[0];
  expect(commonest).toBe('Query PutItem');
});
