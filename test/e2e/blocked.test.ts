import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { awaitUpload, sendFile } from '../../client/upload.ts';
import { FRESH_MS } from '../../shared/store/refresh-ahead.ts';
import { readState } from '../../shared/store/state.ts';
import { newApp, stack } from '../stack.ts';

const WAIT = { timeout: 120_000, interval: 300 };

test.concurrent.for([
  { settings: { cap: 1 }, status: 402 },
  { settings: { suspended: true }, status: 403 },
])('an app with $settings spends nothing, and can still protect its data', async ({ settings, status }) => {
  const { client, ...app } = await newApp();
  const builds = async () => (await readState(stack.store, app)).builds;
  const spent = async () => (await stack.operator.getUsage({ app: app.id })).amount;
  const rows = ['shop,ann,a,jazz', 'shop,bob,b,jazz', 'shop,bob,c,jazz', 'diary,bob,d,jazz'];
  await awaitUpload(client, (await sendFile(client, new Blob([`system,user,resource,tag\n${rows.join('\n')}`]))).id);
  const [{ wanted }, link] = [await builds(), await client.createUpload({})];
  await client.putSystem({ name: 'shop', private: false });
  expect((await builds()).wanted).toBe(wanted);
  const spare = await client.createKey({ scopes: ['read'] });

  await stack.operator.updateApp({ id: app.id, ...settings });
  await sleep(FRESH_MS);
  const before = await spent();
  await expect(client.postResources({ resources: [{ system: 'shop', id: 'e' }] })).rejects.toMatchObject({ status });
  const form = new FormData();
  for (const [name, value] of Object.entries(link.fields)) form.append(name, value);
  form.append('file', new Blob(['system,user,resource,tag\nshop,cy,late,jazz']));
  expect((await fetch(link.url, { method: 'POST', body: form })).ok).toBe(true);

  await client.postResources({ resources: [{ system: 'shop', id: 'a', hidden: true }] });
  await client.deleteResource({ system: 'shop', id: 'b' });
  await client.revokeKey({ id: spare.id });
  const [{ id }] = await Promise.all([
    client.eraseUser({ user: 'ann' }),
    client.putSystem({ name: 'diary', private: true }),
  ]);
  await vi.waitUntil(async () => (await client.getErasure({ id })).state === 'done', WAIT);
  await vi.waitUntil(async () => !(await builds()).lease, WAIT);
  expect(await spent()).toBe(before);

  await stack.operator.updateApp({ id: app.id, cap: null, suspended: false });
  await sleep(FRESH_MS);
  expect(await client.getUpload({ id: link.id })).toMatchObject({ state: 'failed' });
  expect((await client.recommend({ system: 'shop' })).items.map((item) => item.id)).toEqual(['c']);
  await expect(client.recommend({ system: 'diary' })).rejects.toMatchObject({ status: 400 });
});
