import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { close, listen } from '../../infra/local/listen.ts';
import { postForm } from '../../client/upload.ts';
import { loadApp } from '../../shared/store/apps.ts';
import { readCachedProfile } from '../../shared/store/people/profiles.ts';
import { newApp, stack } from '../stack.ts';

const PATIENCE = { timeout: 120_000, interval: 200 };
const RESOURCES = 'system,resource,title,tags\nshop,r1,A violin,\nshop,r2,Tennis,\nshop,r3,,"xyzzy,violin"\n';
const ACTIVITY = 'system,user,resource,tag\nblog,ann,p1,violin\nblog,bob,p2,xyzzy\n';

const topOf = ({ topics }) => Object.entries<number>(topics).sort((a, b) => b[1] - a[1])[0][0];

async function filledApp() {
  const app = await newApp();
  await app.cli('import', app.file('resources.csv', RESOURCES), app.file('activity.csv', ACTIVITY));
  return app;
}

describe('with the default knowledge base', () => {
  let app;
  beforeAll(async () => void (app = await filledApp()));

  test('a text gives topics, its entities with their places, and the name of the knowledge base', async () => {
    const answer = await app.client.fingerprint({ text: '😀 A Violin' });
    expect(answer).toMatchObject({ topics: { Arts: 1, Law: 0 }, knowledge: 'wordnet-3.1' });
    expect(answer.entities).toMatchObject([{ title: 'violin', mention: 'Violin', start: 5, end: 11 }]);
    expect(await app.client.fingerprint({ text: '1984 qwrtz' })).toMatchObject({ topics: null, entities: [] });
    expect(await app.cli('fingerprint', '--tags', 'violin', '--within', 'Arts')).toMatch(/Music\W+1 /);
  });

  test("an unknown tag borrows from the app's data, in tags, users and profiles alike", async () => {
    expect(await app.client.fingerprint({ tags: ['xyzzy'] })).toMatchObject({ topics: { Arts: 1 }, entities: [] });
    const { topics } = await app.client.fingerprint({ user: 'bob' });
    expect(topics.Arts).toBe(1);
    expect((await app.client.getProfile({ user: 'bob' })).fingerprint).toEqual(topics);
  });

  test("a user's posts count, and only an admin key sees what they say", async () => {
    await app.client.postEvents({
      events: [{ type: 'post', system: 'blog', user: 'cy', resource: 'p3', text: 'My lawyer' }],
    });
    expect(await app.client.fingerprint({ user: 'cy' })).toMatchObject({
      topics: { Law: 1 },
      entities: [{ mention: 'lawyer' }],
    });
    const { key } = await app.client.createKey({ scopes: ['read'] });
    const answer = await app.request('POST', '/v1/fingerprints', { user: 'cy' }, key);
    expect(await answer.json()).toMatchObject({ topics: { Law: 1 }, entities: [] });
  });

  test("a resource's fingerprint follows its changes", async () => {
    const resource = { system: 'shop', resource: 'r2' };
    expect(topOf(await app.client.fingerprint(resource))).toBe('Culture');
    await app.client.postResources({ resources: [{ system: 'shop', id: 'r2', title: 'Algebra' }] });
    await vi.waitFor(async () => {
      expect(topOf(await app.client.fingerprint(resource))).toBe('Mathematics');
      const { items } = await app.client.recommend({
        system: 'shop',
        text: 'geometry',
        strategy: 'fingerprint',
        fallback: false,
      });
      expect(items.map(({ id }) => id)).toEqual(['r2']);
    }, PATIENCE);
  });

  test.each([
    [{}, 400],
    [{ text: 'a', tags: ['a'] }, 400],
    [{ resource: 'r1' }, 400],
    [{ text: 'a', within: 'Nothing' }, 400],
    [{ user: 'nobody' }, 404],
    [{ system: 'shop', resource: 'nothing' }, 404],
  ])('%j is refused with %i', async (input, status) => {
    await expect(app.client.fingerprint(input)).rejects.toMatchObject({ status });
  });

  test('an upload that is missing or is no knowledge base changes nothing', async () => {
    const { upload, ...form } = await app.client.createKnowledgeUpload({});
    await expect(app.client.putKnowledge({ upload })).rejects.toMatchObject({ status: 404 });
    await postForm(form, new Blob(['not a knowledge base']));
    await expect(app.client.putKnowledge({ upload })).rejects.toMatchObject({ status: 400 });
    expect(await app.client.getKnowledge({})).toMatchObject({ default: true, state: 'served' });
  });
});

test('stored fingerprints follow the user and the knowledge base, and a reset brings the default back', async () => {
  const app = await filledApp();
  const { client } = app;
  const record = await loadApp(stack.store, app.id);
  const stored = (expected) =>
    vi.waitFor(
      async () => expect((await readCachedProfile(stack.store, record, 'ann')).fingerprint).toMatchObject(expected),
      PATIENCE,
    );
  const reasons = async () =>
    (await client.recommend({ system: 'shop', text: 'violin', strategy: 'fingerprint' })).items[0].reasons;
  const standard = await client.getKnowledge({});

  app.file('articles.tsv', 'Violin\tWood\nTennis\tFelt\n');
  const topics = app.file('map.json', '{"Wood": ["Wood", "Timber"], "Felt": ["Felt"]}');
  const { stdout, stderr } = await app.run('knowledge', 'build', '.', '--topics', topics, '--name', 'stuff', '--json');
  const { id } = JSON.parse(stdout);
  expect(stderr).toContain('no category "Timber", which is a root of Wood');
  expect(await client.fingerprint({ user: 'ann' })).toMatchObject({
    topics: { Wood: 1, Felt: 0 },
    knowledge: 'stuff',
    knowledgeId: id,
  });
  expect(await reasons()).toMatchObject([{ subject: 'Wood' }]);
  await stored({ knowledge: id, weights: [1, 0] });

  await client.postEvents({ events: [{ type: 'tag', system: 'blog', user: 'ann', resource: 'p2', tags: ['tennis'] }] });
  await stored({ knowledge: id, weights: [0.5, 0.5] });

  await app.cli('knowledge', 'reset');
  expect(await reasons()).toMatchObject([{ subject: 'Arts' }]);
  await stored({ knowledge: standard.id });
});

test("a wiki's name is downloaded and built, in an app that has no data", async () => {
  const dump = readFileSync(join(import.meta.dirname, '../knowledge/dumps/german.xml.bz2'));
  const mirror = createServer(({ url }, response) =>
    url.startsWith('/testwiki/') ? response.end(dump) : response.writeHead(404).end(),
  );
  onTestFinished(() => close(mirror));
  const app = await newApp();
  expect(await app.cli('knowledge', 'build', 'testwiki', '--mirror', await listen(mirror))).toMatch(
    /page-category links\W+4 /,
  );
  expect(await app.client.fingerprint({ text: 'Violine' })).toMatchObject({
    topics: { Musik: 1 },
    knowledge: 'testwiki',
  });
});

test('a check reads what the knowledge base in use was built from', async () => {
  const app = await newApp();
  expect((await app.run('knowledge', 'check')).stderr).toContain('Name a source');
  const titles = Array.from({ length: 50 }, (_, i) => `Page ${i}`);
  app.file('articles.tsv', ['Violin', ...titles].map((title) => `${title}\tMusic\n`).join(''));
  app.file(
    'texts.jsonl',
    titles.map((title) => `${JSON.stringify({ title, text: 'violin', mentions: [[0, 6, 'Violin']] })}\n`).join(''),
  );
  await app.cli('knowledge', 'build', '.');
  expect(await app.cli('knowledge', 'check')).toContain('precision is 100');
  expect(readFileSync(join(app.folder, 'knowledge-check/report.html'), 'utf8')).toContain('<svg');
});
