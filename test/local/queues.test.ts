import { afterAll, expect, test } from 'vitest';
import { createClient } from '../../client/client.ts';
import { loadApp } from '../../shared/store/apps.ts';
import { updateReceipt } from '../../shared/store/receipts.ts';
import { forkStack } from '../harness/forked-stack.ts';
import { storeAt } from '../store.ts';

const WORKERS = 2;
// Well within the refresh function's timeout, which would free its instances.
const patiently = { timeout: 100_000, interval: 50 };
const flood = { batches: 0, end: Promise.withResolvers() };

// Every refresh of the flood stops at its first read, until the flood is ended.
const stack = await forkStack(async (call, forward) => {
  if (call.caller === 'refresh' && call.body.includes('flood')) await flood.end.promise;
  const answer = await forward();
  if (call.operation === 'ReceiveMessage' && answer.body.includes('flood')) flood.batches++;
  return answer;
});
afterAll(() => stack.stop());

const client = createClient(stack.running);
const store = storeAt(stack.running.endpoints, stack.running.outputs);

test('an erasure ends while every refresh worker is stuck, and one that format 1 queued ends afterwards', async () => {
  await client.postEvents({ events: [{ type: 'tag', system: 'shop', user: 'ann', resource: 'r', tags: ['jazz'] }] });
  await store.refreshQueue.send(Array.from({ length: 30 }, (_, i) => ({ app: `flood${i}`, bucket: 0 })));
  await expect.poll(() => flood.batches, patiently).toBe(WORKERS);

  const { id } = await client.eraseUser({ user: 'ann' });
  const state = async () => (await client.getErasure({ id })).state;
  await expect.poll(state, patiently).toBe('done');
  expect(flood.batches).toBe(WORKERS);

  flood.end.resolve();
  await updateReceipt(store, await loadApp(store, 'default'), id, { cleaned: false });
  expect(await state()).not.toBe('done');
  await store.refreshQueue.send([{ app: 'default', erasure: id }]);
  await expect.poll(state, patiently).toBe('done');
});
