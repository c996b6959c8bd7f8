import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { createClient, pages } from '../../client/client.ts';
import { newApp, stack } from '../stack.ts';

const CATALOGUE = `system,resource,title,tags,labels
shop,kind-of-blue,A trumpet album,jazz|trumpet,vinyl
shop,paranoid,A metal album,metal|guitar,cd
shop,hit,A pop album,pop,cd
`;
const ACTIVITY = `system,user,resource,tag
shop,a,hit,
shop,b,hit,
shop,c,hit,
shop,c,paranoid,metal
blog,newcomer,p1,jazz
blog,newcomer,p2,jazz
blog,headbanger,p3,metal
`;
const strategy = 'foreign:tfidf@foreign';
const soon = { timeout: 60_000, interval: 100 };

let app;
const idsFor = async (request, { client } = app) =>
  (await client.recommend({ system: 'shop', ...request })).items.map(({ id }) => id);

beforeAll(async () => {
  app = await newApp();
  await app.cli('import', app.file('catalogue.csv', CATALOGUE), app.file('activity.csv', ACTIVITY));
});

test('somebody known only in another system gets a personal list from the first call', async () => {
  const answer = JSON.parse(
    await app.cli('recommend', '--system', 'shop', '--user', 'newcomer', '--strategy', strategy, '--json'),
  );
  expect(answer.personalised).toBe(true);
  expect(answer.items.map(({ id, reasons }) => [id, reasons[0].kind])).toEqual([
    ['kind-of-blue', 'tag'],
    ['hit', 'popular'],
    ['paranoid', 'popular'],
  ]);
});

test('an unknown user gets popular items, marked as such', async () => {
  const { items, personalised } = await app.client.recommend({ system: 'shop', user: 'stranger', strategy });
  expect([items[0].id, items[0].reasons[0].kind, personalised]).toEqual(['hit', 'popular', false]);
});

test('an event is seen by the very next call', async () => {
  await app.client.postEvents({
    events: [{ type: 'tag', system: 'blog', user: 'fresh', resource: 'p9', tags: ['#Guitar'] }],
  });
  expect(await idsFor({ user: 'fresh', strategy, fallback: false })).toEqual(['paranoid']);
});

test('a batch gives every user what a call gives them', async () => {
  await app.cli('batch', '--system', 'shop', '--strategy', strategy, '--limit', '1', '--out', 'lists');
  const lines = readFileSync(join(app.folder, 'lists/recommendations-001.jsonl'), 'utf8').trim().split('\n');
  const firsts = Object.fromEntries(
    lines.map((line) => JSON.parse(line)).map(({ user, items }) => [user, items[0].id]),
  );
  expect(firsts).toMatchObject({ newcomer: 'kind-of-blue', headbanger: 'paranoid', a: 'paranoid', c: 'kind-of-blue' });
});

test('a job that cannot be done fails with its cause, and is listed', async () => {
  const { code, stderr } = await app.run('batch', '--system', 'shpo');
  expect([code, stderr]).toEqual([1, expect.stringContaining('There is no system named "shpo"')]);
  const { jobs } = await app.client.listJobs({ type: 'batch', limit: 1 });
  expect(jobs).toMatchObject([{ state: 'failed' }]);
});

test('a listing that names no system pages through them all', async () => {
  const listed = await Array.fromAsync(pages(app.client.listResources, { limit: 2 }));
  const ids = listed.flatMap(({ resources }) => resources.map(({ id }) => id));
  expect(ids).toEqual(['p1', 'p2', 'p3', 'hit', 'kind-of-blue', 'paranoid']);
});

test('a catalogue that nobody has touched is ranked by its votes', async () => {
  const own = await newApp();
  const resources = [30, 0, 5000, 1].map((votes) => ({ system: 'shop', id: `${votes}`, votes }));
  await own.client.postResources({ resources });
  const request = { strategy: 'popular', cursor: null, filter: { since: 1_600_000_000 } };
  expect(await idsFor(request, own)).toEqual(['5000', '30', '1', '0']);
  await own.cli('build');
  expect(await idsFor(request, own)).toEqual(['5000', '30', '1', '0']);
});

test('only an admin may look for similar people', async () => {
  const { key } = await app.client.createKey({ scopes: ['read'] });
  const answer = await app.request('POST', '/v1/recommendations', { system: 'shop', kind: 'users', user: 'c' }, key);
  expect(answer.status).toBe(403);
});

test('resources are served, changed, hidden and deleted through the API alone', async () => {
  const own = await newApp();
  const post = (...resources) =>
    own.client.postResources({ resources: resources.map((r) => ({ system: 'shop', ...r })) });
  const ODD = ['007', '..', '__proto__', 'https://x.test/a?b=1#c', '🎷'];
  const jazz = { tags: ['jazz'] };

  const answer = await post(
    ...ODD.map((id) => ({ id, tags: ['Jazz'], labels: ['a'] })),
    { id: '007', title: 'Spy' },
    { id: '' },
  );
  expect(answer).toEqual({ accepted: 6, rejected: [{ index: 6, message: expect.stringContaining('id') }] });
  expect((await idsFor({ ...jazz, fallback: false }, own)).sort()).toEqual(ODD.toSorted());

  await own.cli('build');
  await post({ id: '..', hidden: true }, { id: '🎷', labels: ['b'] }, { id: 'new', tags: ['jazz'], labels: ['a'] });
  await own.client.deleteResource({ system: 'shop', id: ODD[3] });
  const labelled = async () => (await idsFor({ ...jazz, filter: { labels: { all: ['a'] } } }, own)).sort();
  await expect.poll(labelled, soon).toEqual(['007', '__proto__', 'new']);

  const first = await own.client.listResources({ system: 'shop', limit: 3 });
  const rest = await own.client.listResources({ system: 'shop', cursor: first.next });
  expect([...first.resources, ...rest.resources]).toMatchObject([
    { id: '..', hidden: true },
    { id: '007', title: 'Spy', tags: ['jazz'] },
    { id: '__proto__' },
    { id: 'new' },
    { id: '🎷', labels: ['b'] },
  ]);

  const found = async (id) => (await own.client.listResources({ system: 'shop', id })).resources.map((r) => r.id);
  expect(await Promise.all(['007', 'new', ODD[3], '00'].map(found))).toEqual([['007'], ['new'], [], []]);

  await own.cli('build');
  expect(await labelled()).toEqual(['007', '__proto__', 'new']);
});

test('live events alone lead to a model', async () => {
  const own = await newApp();
  await own.client.postEvents({ events: [{ type: 'tag', system: 'shop', user: 'u', resource: 'r', tags: ['jazz'] }] });
  await expect.poll(() => idsFor({ strategy, tags: ['jazz'], fallback: false }, own), soon).toEqual(['r']);
});

test('a damaged snapshot is built again', async () => {
  const own = await newApp();
  await own.cli('import', own.file('catalogue.csv', CATALOGUE));
  for await (const { key } of stack.store.bucket.list(`models/${own.id}/`))
    await stack.store.bucket.write(key, 'damaged');
  const ask = () => own.request('POST', '/v1/recommendations', { system: 'shop', strategy, tags: ['jazz'] });
  expect((await ask()).status).toBe(503);
  await expect.poll(async () => (await ask()).status, soon).toBe(200);
});

test("a read key gets nothing of a person's private system but the order of their resources", async () => {
  await app.client.putSystem({ name: 'diary', private: true });
  await app.client.postEvents({
    events: [{ type: 'tag', system: 'diary', user: 'diarist', tags: ['guitar', 'divorce'] }],
  });
  const { key } = await app.client.createKey({ scopes: ['read'] });
  const reader = createClient({ url: stack.url, key });
  const readAll = async (client) =>
    JSON.stringify([
      (await client.recommend({ system: 'shop', user: 'diarist' })).items[0],
      (await client.recommend({ system: 'shop', user: 'diarist', kind: 'tags', strategy, fallback: false })).items,
      (await client.fingerprint({ user: 'diarist' })).topics,
    ]);
  expect(await readAll(app.client)).toMatch(/paranoid.*guitar.*divorce.*Arts/);
  expect(await readAll(reader)).toMatch(/paranoid.*,\[\],null\]$/);
  expect(await readAll(reader)).not.toMatch(/guitar|divorce|diary/);
  await expect
    .poll(() => reader.fingerprint({ user: 'diarist', system: 'diary' }).catch(({ status }) => status), soon)
    .toBe(403);
});
