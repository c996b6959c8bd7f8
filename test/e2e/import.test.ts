import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import { expect, test } from 'vitest';
import { createClient } from '../../client/client.ts';
import { awaitUpload, sendFile } from '../../client/upload.ts';
import { makeTweetsFile, makeZip } from '../importers/files.ts';
import { newApp, stack } from '../stack.ts';

const IDS = ['007', '..', '__proto__', 'a#b', 'https://x.test/a?b=1#c', '🦉', 'Ann', 'ann'];
const HEADER = ['system', 'user', 'resource', 'tag'];

const filesOf = (app) => Array.fromAsync(stack.store.bucket.list(`uploads/${app.id}/`));
const importText = async (client, text, options = {}) =>
  awaitUpload(client, (await sendFile(client, new Blob([text]), options)).id, { until: 'stored' });

test('several files are served by one build, with their ids unchanged', async () => {
  const app = await newApp();
  const rows = IDS.map((id, i) => ['shop', id, id, `tag${i}`]);
  const files = [
    app.file('shop + more.csv', stringify([HEADER, ...rows, ['shop', '', 'x', 'y']])),
    app.file('titles.jsonl.gz', gzipSync('{"system":"shop","id":"007","title":"Bond"}')),
    app.file('photos.csv', stringify([HEADER, ['photos', 'Ann', 'p', 'owls']])),
  ];
  const { code, stdout, stderr } = await app.run('import', ...files, '--json');
  expect([code, stderr]).toEqual([0, expect.stringContaining(app.url)]);
  expect(JSON.parse(stdout)).toMatchObject({
    usersInSeveralSystems: 1,
    uploads: [
      { name: 'shop + more.csv', state: 'served', counts: { assignments: 8 }, rejected: [{ line: 10 }] },
      { state: 'served', counts: { resources: 1 } },
      { state: 'served', counts: { assignments: 1 } },
    ],
  });
  const { items } = await app.client.recommend({ system: 'shop', user: 'new', strategy: 'popular' });
  expect(items.map(({ id }) => id).sort()).toEqual(IDS.toSorted());
  expect(items.find(({ id }) => id === '007')?.title).toBe('Bond');
  for (const [i, user] of IDS.entries()) {
    expect((await app.client.getProfile({ user })).systems.shop.tags).toEqual([{ tag: `tag${i}`, count: 1 }]);
  }
  expect((await app.client.listJobs({ type: 'build' })).jobs).toHaveLength(1);
  expect(await filesOf(app)).toEqual([]);

  const { uploads, next } = await app.client.listUploads({ limit: 2 });
  const rest = await app.client.listUploads({ cursor: next });
  expect([...uploads, ...rest.uploads].map(({ name }) => name)).toEqual([
    'photos.csv',
    'titles.jsonl.gz',
    'shop + more.csv',
  ]);
});

test('importing rows again, in another order, changes no profile', async () => {
  const { client } = await newApp();
  const rows = ['s,ann,r1,jazz,5,tag', 's,ann,r2,jazz,,tag', 's,ann,r1,jazz,9,untag', 's,ann,r2,folk,,tag'];
  const profiles = [];
  for (const ordered of [rows, rows.toReversed()]) {
    await importText(client, ['system,user,resource,tag,time,type', ...ordered].join('\n'));
    profiles.push((await client.getProfile({ user: 'ann' })).systems);
  }
  expect(profiles[0].s).toMatchObject({ assignments: 2, resources: 1 });
  expect(profiles[1]).toEqual(profiles[0]);
});

test('a file copied straight to the bucket is imported', async () => {
  const app = await newApp();
  await stack.store.bucket.write(`uploads/${app.id}/night/a b+c é.csv`, 'system,user,tag\ns,ann,jazz\n');
  await expect
    .poll(async () => (await app.client.listUploads()).uploads, { timeout: 120_000 })
    .toMatchObject([{ name: 'night/a b+c é.csv', state: 'served', counts: { assignments: 1 } }]);
});

test("a person's archive shapes their profile in a private system, and starts no build", async () => {
  const app = await newApp();
  const zip = await makeZip({
    'data/tweets.js': makeTweetsFile({ full_text: 'My #Sourdough' }, { full_text: 'RT @bo: #x' }),
  });
  const output = await app.cli('import', app.file('ann-smith.zip', zip), '--user', 'ann-smith');
  expect(output).toMatch(/1 assignment in 2 rows[^]*Skipped 1 reposted/);
  expect((await app.client.getProfile({ user: 'ann-smith' })).systems.twitter.tags).toEqual([
    { tag: 'sourdough', count: 1 },
  ]);
  expect((await app.client.listSystems()).systems).toMatchObject([{ name: 'twitter', private: true }]);
  const { uploads } = await app.client.listUploads();
  expect(JSON.stringify(await app.client.getUpload({ id: uploads[0].id }))).not.toContain('ann-smith');
});

test('an unreadable file fails with its cause, and the files before it are served', async () => {
  const app = await newApp();
  const good = app.file('good.csv', 'system,user,resource\ns,ann,r\n');
  const bad = app.file('bad.csv', Buffer.from('system,user,tag\ns,ann,café\n', 'latin1'));
  const { code, stdout, stderr } = await app.run('import', good, bad, '--json');
  expect(code).toBe(1);
  expect(stderr).toMatch(/bad\.csv: .*--encoding/);
  expect(JSON.parse(stdout).uploads.map(({ state }) => state)).toEqual(['served', 'failed']);
  await expect.poll(() => filesOf(app), { timeout: 120_000 }).toEqual([]);
});

test('links in a file need an admin key, and never take an account from its user', async () => {
  const app = await newApp();
  const writer = createClient({ url: app.url, key: (await app.client.createKey({ scopes: ['write'] })).key });
  const links = 'system,user,account\nflickr,ann,a1\nflickr,bo,a1\n';
  await importText(writer, 'system,account,tag\nflickr,a1,owls\n');
  expect(await importText(writer, links)).toMatchObject({
    state: 'failed',
    error: expect.stringContaining('admin key'),
  });
  expect(await importText(app.client, links)).toMatchObject({
    counts: { links: 1 },
    rejected: [{ line: 3, message: 'The account already belongs to another user.' }],
  });
  expect((await app.client.getProfile({ user: 'ann' })).systems.flickr.assignments).toBe(1);
});

test('options that the table could not hold as they are reach the import', async () => {
  const { client } = await newApp();
  const options = { system: 's', user: 'ann', liked: 2 ** 60, map: { '': 'hidden' } };
  expect(await importText(client, 'item,rating\nr,9\n', options)).toMatchObject({ counts: { dislikes: 1 } });
});

test('a folder that holds an unpacked archive stands for its posts', async () => {
  const app = await newApp();
  mkdirSync(join(app.folder, 'data'));
  app.file('Your archive.html', '<html></html>');
  app.file('data/direct-messages.js', 'window.YTD.direct_messages.part0 = []');
  app.file('data/tweets.js', makeTweetsFile({ full_text: 'For friends #secret' }, { full_text: 'My #Sourdough' }));
  app.file('data/twitter-circle-tweet.js', makeTweetsFile({}).replace('tweets', 'twitter_circle_tweet'));
  const { uploads } = JSON.parse(await app.cli('import', '.', '--user', 'ann', '--dry-run', '--json'));
  expect(uploads).toMatchObject([{ file: 'data/tweets.js', counts: { assignments: 1 }, skipped: { private: 1 } }]);
});

test("one app cannot see another's upload", async () => {
  const [owner, other] = await Promise.all([newApp(), newApp()]);
  const { id } = await owner.client.createUpload();
  expect((await owner.client.getUpload({ id })).state).toBe('waiting');
  await expect(other.client.getUpload({ id })).rejects.toMatchObject({ status: 404 });
});

test('a dry run shows how a file is read, and sends nothing', async () => {
  const app = await newApp();
  const file = app.file('a.csv', 'Export\nWer;movieId;note\nann;7;x\n');
  const output = await app.cli('import', file, '--dry-run', '--system', 's', '--map', 'user=Wer');
  expect(output).toContain('user=Wer, resource=movieId; ignored: note');
  expect(output).toContain('{"type":"interact","system":"s","user":"ann","resource":"7"}');
  expect((await app.client.listUploads()).uploads).toEqual([]);
});
