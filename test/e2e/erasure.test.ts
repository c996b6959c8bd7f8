import { basename } from 'node:path';
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { findTraces } from '../harness/traces.ts';
import { erasures, IDENTITIES, links, PeopleModel, SYSTEMS, writes } from '../people-model.ts';
import { newApp, stack } from '../stack.ts';

const PATIENCE = { timeout: 150_000, interval: 200 };

async function placesOf(app, secrets) {
  const places = await findTraces(stack, [app.id], secrets);
  return new Set(places.map((place) => (place.includes('/files/') ? basename(place) : place.split('/')[0])));
}

test.concurrent('an erased person is gone at once, leaves nothing behind, and comes back only by their own doing', async () => {
  const app = await newApp();
  const { client } = app;
  const secrets = ['zelda-7731', 'visitor-7731', 'handle-7731', 'Oubliette diary', 'privatetag7731'];
  const [user, visitor, account, title, tag] = secrets;
  const rows = ['ann', 'bob', user, visitor].flatMap((who, i) => [
    `shop,${who},r0,jazz,2021-01-01`,
    `shop,${who},r${i + 1},folk,`,
  ]);
  const table = app.file('shop.csv', ['system,user,resource,tag,time', ...rows, 'club,ann,c,jazz,'].join('\n'));
  const bookmarks = [
    { href: 'https://x.test/1', description: title, tags: tag, time: '2020-01-01T00:00:00Z', shared: 'yes' },
  ];
  await app.cli('import', app.file(`${user}.json`, JSON.stringify(bookmarks)), '--user', user, '--system', 'bookmarks');
  await client.postEvents({ events: [{ type: 'post', system: 'blog', account, text: `${title} #${tag}` }] });
  await client.linkAccount({ user, system: 'blog', account });
  await client.mergeUsers({ from: visitor, into: user });
  await app.cli('import', table);
  for (const job of [{ type: 'batch' }, { type: 'evaluate', strategies: ['popular'], kinds: ['resources'] }]) {
    const { id } = await client.startJob({ ...job, system: 'shop' });
    await vi.waitFor(async () => expect((await client.getJob({ id })).state).toBe('done'), PATIENCE);
  }
  const alike = async () => {
    const { items } = await client.recommend({
      system: 'shop',
      kind: 'users',
      user: 'ann',
    });
    return items.map((item) => item.id).sort();
  };
  expect(await alike()).toEqual(['bob', user]);
  expect([...(await placesOf(app, secrets))]).toEqual(
    expect.arrayContaining(['table', 'models', 'recommendations-001.jsonl', 'scores.jsonl']),
  );

  const receipt = await client.eraseUser({ user });
  expect(receipt.found).toBe(true);
  expect(await alike()).toEqual(['bob']);
  for (const whom of [{ user }, { user: visitor }, { system: 'blog', account }]) {
    await expect(client.getProfile(whom)).rejects.toMatchObject({ status: 404 });
    await expect(client.exportUser(whom)).rejects.toMatchObject({ status: 404 });
  }
  expect(JSON.stringify([await client.exportApp(), await client.listUsers()])).not.toContain('7731');
  await vi.waitFor(async () => expect((await client.getErasure({ id: receipt.id })).state).toBe('done'), PATIENCE);
  expect(await placesOf(app, secrets)).toEqual(new Set());

  expect(await app.cli('import', table)).toMatch(/\b4\b.*erased|erased.*\b4\b/i);
  const old = { type: 'tag', system: 'shop', user, resource: 'r0', tags: ['jazz'], time: '2021-01-01' };
  expect(await client.postEvents({ events: [old] })).toMatchObject({ accepted: 0, rejected: [{ index: 0 }] });
  expect(await placesOf(app, secrets)).toEqual(new Set());

  await client.postEvents({ events: [{ type: 'tag', system: 'shop', user, tags: ['opera'] }] });
  expect((await client.exportUser({ user })).records).toMatchObject([{ type: 'system' }, { tags: ['opera'] }]);
});

test.concurrent('erasing one system leaves the others, and a mistyped or empty one erases nothing', async () => {
  const app = await newApp();
  const events = SYSTEMS.map((system) => ({ type: 'tag', system, user: 'ann', tags: ['jazz'] }));
  await app.client.postEvents({ events });
  expect((await app.request('DELETE', '/v1/users?user=ann&system=')).status).toBe(400);
  expect((await app.request('DELETE', '/v1/users?user=ann&system=blgo')).status).toBe(404);
  expect(JSON.parse(await app.cli('erase', 'ann', '--system', 'blog', '--json'))).toMatchObject({ state: 'done' });
  expect(Object.keys(JSON.parse(await app.cli('profile', '--user', 'ann', '--json')).systems)).toEqual(['shop']);
});

test.concurrent('tags, links, merges and erasures through the API end as in a simple model', async () => {
  const operations = fc.array(fc.oneof(writes, writes, writes, links, links, erasures), {
    minLength: 15,
    maxLength: 20,
  });
  const play = async (script) => {
    const { client } = await newApp();
    await Promise.all(SYSTEMS.map((name) => client.putSystem({ name, private: false })));
    const model = new PeopleModel();
    for (const [time, operation] of script.entries()) {
      const { type, who, fact, into, system } = operation;
      if (type === 'erase') await client.eraseUser({ ...who, system: system ?? who.system });
      if (type === 'write') {
        const { resource, tag, verb } = fact;
        const event = { ...who, type: verb === 'add' ? 'tag' : 'untag', system: fact.system, resource, tags: [tag] };
        await client.postEvents({ events: [event] });
      }
      if (type === 'link') {
        const call = who.user
          ? client.mergeUsers({ from: who.user, into: into.user })
          : client.linkAccount({ ...who, ...into });
        if (
          await call.then(
            () => false,
            ({ status }) => status === 409,
          )
        )
          continue;
      }
      model.apply({ ...operation, fact: { ...fact, time } });
    }
    for (const who of IDENTITIES) {
      const { systems } = await client.getProfile(who).catch(({ status }) => status === 404 && { systems: {} });
      const seen = Object.entries(systems).flatMap(([name, { tags }]) =>
        tags.map(({ tag, count }) => `${name} ${tag} ${count}`),
      );
      expect(seen.sort((a, b) => (a < b ? -1 : 1))).toEqual(model.tagsOf(who));
    }
  };
  await fc.assert(fc.asyncProperty(operations, play), { seed: 1, numRuns: 2, endOnFailure: true });
});
