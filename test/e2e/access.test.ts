import { setTimeout as sleep } from 'node:timers/promises';
import { DynamoDBClient, paginateScan } from '@aws-sdk/client-dynamodb';
import { parse } from 'csv-parse/sync';
import { describe, expect, test, vi } from 'vitest';
import { clientConfig } from '../../infra/local/emulators.ts';
import { createClient, pages } from '../../client/client.ts';
import { awaitUpload, sendFile } from '../../client/upload.ts';
import { purgeDeletedApps } from '../../shared/services/erasure/purge.ts';
import { runCli } from '../cli.ts';
import { newApp, stack } from '../stack.ts';
import { seededApp } from './seeded-app.ts';

const { operator, url } = stack;
const clientOf = ({ key }) => createClient({ url, key, retries: 0 });
const statusOf = (call) =>
  call.then(
    () => 200,
    ({ status }) => status,
  );
/** The time within which the docs say that a change reaches every instance. */
const propagation = () => sleep(2010);
const yesterday = () => new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);

async function asOperator(...args) {
  const { code, stdout, stderr } = await runCli(args, { env: { TAGPRINT_URL: url, TAGPRINT_KEY: stack.operatorKey } });
  if (code !== 0) throw new Error(stderr);
  return stdout;
}

async function itemsOf(app) {
  const client = new DynamoDBClient(clientConfig(stack.endpoints.dynamodb));
  const scanned = await Array.fromAsync(paginateScan({ client }, { TableName: stack.outputs.Table }));
  return scanned.flatMap(({ Items }) => Items).filter(({ pk }) => pk.S.includes(app.id));
}

describe.concurrent('keys', () => {
  test('a secret is neither stored nor listed', async () => {
    const app = await newApp();
    const stored = JSON.stringify([await itemsOf(app), await app.client.listKeys()]);
    expect(stored).toContain(app.keyId);
    expect(stored).not.toContain(app.key.slice(-48));
  });

  test('a key that is in use stops within two seconds of its revocation', async () => {
    const app = await newApp();
    const made = JSON.parse(await app.cli('keys', 'create', '--scopes', 'read,admin', '--json'));
    const calls = () => Promise.all(Array.from({ length: 8 }, () => statusOf(clientOf(made).listKeys())));
    expect(new Set(await calls())).toEqual(new Set([200]));
    await app.client.revokeKey({ id: made.id });
    await propagation();
    expect(new Set(await calls())).toEqual(new Set([401]));
  });

  test('rotation keeps the scopes, and the old key lasts for its grace', async () => {
    const { client } = await newApp();
    const first = await client.createKey({ scopes: ['write'], name: 'site' });
    const second = await client.rotateKey({ id: first.id, graceSeconds: 0 });
    const third = await client.rotateKey({ id: second.id });
    const post = (key) => statusOf(clientOf(key).postEvents({ events: [] }));
    expect(await Promise.all([first, second, third].map(post))).toEqual([401, 200, 200]);
    const listed = (await Array.fromAsync(pages(client.listKeys, { limit: 1 }))).flatMap(({ keys }) => keys);
    expect(listed).toHaveLength(3);
    expect(listed.find(({ id }) => id === third.id)).toEqual({
      id: third.id,
      name: 'site',
      scopes: ['write'],
      created: expect.any(String),
    });
    expect(listed.find(({ id }) => id === second.id).expires).toBeDefined();
  });

  test("an admin of the default app cannot reach an operator's key", async () => {
    const admin = clientOf(await operator.createKey({ scopes: ['admin'] }));
    const { id } = (await operator.listKeys()).keys.find(({ scopes }) => scopes.includes('operator'));
    expect(JSON.stringify(await admin.listKeys())).not.toContain(id);
    const attempts = [admin.rotateKey({ id }), admin.revokeKey({ id }), admin.createKey({ scopes: ['operator'] })];
    expect(await Promise.all(attempts.map(statusOf))).toEqual([404, 404, 400]);
  });

  test('any key may ask whose it is', async () => {
    const app = await newApp();
    const made = await app.client.createKey({ scopes: ['write'] });
    expect(await clientOf(made).getCaller()).toMatchObject({
      app: { id: app.id },
      key: { id: made.id, scopes: ['write'] },
    });
  });

  test('an operator makes a key for another app', async () => {
    const app = await newApp();
    const key = (await asOperator('keys', 'create', '--scopes', 'admin', '--app', app.id)).trim();
    expect((await clientOf({ key }).getUsage()).app).toBe(app.id);
  });
});

describe.concurrent('apps', () => {
  test('a suspended app is refused until it is resumed', async () => {
    const app = await newApp();
    await app.client.listSystems();
    await asOperator('apps', 'suspend', app.id);
    await propagation();
    await expect(app.client.listSystems()).rejects.toMatchObject({ status: 403, message: 'This app is suspended' });
    await operator.updateApp({ id: app.id, suspended: false });
    await propagation();
    expect(await statusOf(app.client.listSystems())).toBe(200);
  });

  test('the operator cannot lock themselves out', async () => {
    const attempts = [operator.updateApp({ id: 'default', suspended: true }), operator.deleteApp({ id: 'default' })];
    expect(await Promise.all(attempts.map(statusOf))).toEqual([409, 409]);
  });

  test('an app past its rate is told when to return, and pays only for answers', async () => {
    const [app, neighbour] = await Promise.all([operator.createApp({ name: 'busy', rate: 1 }), newApp()]);
    const client = clientOf(app);
    let [answered, refusal] = [0, undefined];
    while (!refusal)
      await client.listSystems().then(
        () => answered++,
        (problem) => (refusal = problem),
      );
    expect(refusal).toMatchObject({ status: 429, retryAfter: 1 });
    expect(await statusOf(clientOf(neighbour).listSystems())).toBe(200);
    expect((await operator.getUsage({ app: app.id })).calls.systems).toBe(answered);
  });

  test('at its cap an app can still erase, export, revoke and read its usage', async () => {
    const app = JSON.parse(await asOperator('apps', 'create', 'thrifty', '--cap', '0.00001', '--json'));
    const client = clientOf(app);
    const events = [{ type: 'tag', system: 's', user: 'ann', tags: ['jazz'] }];
    await client.postEvents({ events });
    await propagation();
    expect(await statusOf(client.postEvents({ events }))).toBe(402);
    expect((await client.exportUser({ user: 'ann' })).records).not.toEqual([]);
    expect((await client.eraseUser({ user: 'ann' })).found).toBe(true);
    await client.revokeKey({ id: (await client.createKey({ scopes: ['read'] })).id });
    expect(await client.getUsage()).toMatchObject({ cap: 10, calls: { events: 1 } });

    await asOperator('apps', 'update', app.id, '--no-cap');
    await propagation();
    expect(await statusOf(client.postEvents({ events }))).toBe(200);
  });

  test('deleting an app leaves only its usage, whatever was under way', async () => {
    const [app, neighbour] = await Promise.all([seededApp(), newApp()]);
    const objectsOf = async () =>
      (await Array.fromAsync(stack.store.bucket.list(''))).filter(
        ({ key }) => key.includes(app.id) && !key.startsWith('erasures/'),
      );
    expect(await objectsOf()).not.toEqual([]);
    await operator.deleteApp({ id: app.id });
    await propagation();
    expect(await statusOf(app.client.listKeys())).toBe(401);

    await stack.store.bucket.write(`models/${app.id}/late`, 'written by a job that was still running');
    const leftAfterSweep = async () => {
      await purgeDeletedApps(stack.store, Infinity);
      return [...(await objectsOf()), ...(await itemsOf(app)).filter(({ pk }) => !pk.S.includes('#usage#'))];
    };
    await vi.waitFor(async () => expect(await leftAfterSweep()).toEqual([]), { timeout: 60_000, interval: 1000 });
    expect((await operator.getUsage({ app: app.id })).calls.events).toBe(1);
    expect(await statusOf(operator.createKey({ app: app.id, scopes: ['read'] }))).toBe(404);
    const listed = await asOperator('apps');
    expect([listed.includes(app.id), listed.includes(neighbour.id)]).toEqual([false, true]);
  });
});

describe.concurrent('usage', () => {
  test('counts answered calls by key and kind, and nothing for failed ones', async () => {
    const app = await newApp();
    const writer = await app.client.createKey({ scopes: ['write'] });
    const event = { type: 'tag', system: 's', user: 'ann', resource: 'r', tags: ['a', 'b', 'c'] };
    await clientOf(writer).postEvents({ events: [event, { type: 'nonsense' }] });
    await app.client.getProfile({ user: 'ann' });
    const failed = [app.client.getProfile({ user: 'bob' }), app.client.recommend({}), clientOf(writer).listSystems()];
    expect(await Promise.all(failed.map(statusOf))).toEqual([404, 400, 403]);

    const usage = await app.client.getUsage({ from: yesterday() });
    expect(usage.calls).toEqual({ recommendations: 0, fingerprints: 0, events: 1, profiles: 1 });
    expect(usage.days.flatMap(({ lines }) => lines)).toEqual(
      expect.arrayContaining([
        { key: writer.id, kind: 'assignments', quantity: 3, amount: 3 },
        { key: writer.id, kind: 'events', quantity: 1, amount: 10 },
        { key: app.keyId, kind: 'profiles', quantity: 1, amount: 10 },
      ]),
    );
    expect(await app.client.getUsage({ to: '2020-02-29' })).toMatchObject({ from: '2020-02-01', amount: 0, days: [] });
    expect(await statusOf(app.client.getUsage({ from: '2020-03-01', to: '2020-02-29' }))).toBe(400);
  });

  test('meters text, resources, imported rows and the compute of jobs', async () => {
    const { client, keyId } = await newApp();
    await client.postResources({ resources: [{ system: 's', id: 'r', title: 'Jazz' }] });
    const file = new Blob(['system,user,resource,tag\ns,ann,r,jazz\ns,bob,r,piano\ns,,r,rejected']);
    await awaitUpload(client, (await sendFile(client, file)).id);
    await client.fingerprint({ text: 'x'.repeat(300) });
    await client.recommend({ system: 's', text: 'x'.repeat(200) });
    await client.startJob({ type: 'build' });

    const lines = async () => (await client.getUsage({ from: yesterday() })).days.flatMap((day) => day.lines);
    const isJobBilled = async () =>
      (await lines()).some(({ key, kind }) => key === keyId && kind === 'jobMilliseconds');
    await vi.waitUntil(isJobBilled, { timeout: 120_000, interval: 300 });
    const { calls, units } = await client.getUsage({ from: yesterday() });
    expect(calls).toEqual({ recommendations: 1, fingerprints: 1, events: 0, resources: 1, uploads: 1, jobs: 1 });
    expect(units).toMatchObject({ assignments: 3, characters: 500 });
    expect(units.jobMilliseconds).toBeGreaterThan(0);
  });

  test("a statement keeps an app's name as text in a spreadsheet", async () => {
    const app = await operator.createApp({ name: '=SUM(A1), "Inc"' });
    await clientOf(app).listSystems();
    const rows = parse(await asOperator('usage', '--all', '--csv', '--from', app.created.slice(0, 10)), {
      columns: true,
    });
    expect(rows.filter((row) => row.app === app.id)).toMatchObject([
      { name: `'=SUM(A1), "Inc"`, kind: 'systems', quantity: '1', amount: '0.000010', currency: 'USD' },
    ]);
  });
});
