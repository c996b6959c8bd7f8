import { expect, test, vi } from 'vitest';
import { pages } from '../../client/client.ts';
import { loadApp } from '../../shared/store/apps.ts';
import { readCachedProfile } from '../../shared/store/people/profiles.ts';
import { newApp, stack } from '../stack.ts';

const ODD_IDS = [
  '007',
  '7',
  '..',
  '__proto__',
  'constructor',
  'a#b',
  'https://x.test/a?b=1#c',
  '🦊',
  'a+b c',
  'Ann',
  'ann',
  ' ann',
  '%41',
];
const PATIENCE = { timeout: 120_000, interval: 200 };

const tag = (user, resource, tags, more = {}) => ({ type: 'tag', system: 'shop', user, resource, tags, ...more });

// Every app that gets events also gets builds, so the tests that can share one do, each with people of its own.
const shared = await newApp();

async function tagsOf({ client }, user, system = 'shop') {
  const { systems } = await client.getProfile({ user });
  return Object.fromEntries(systems[system]?.tags.map((one) => [one.tag, one.count]) ?? []);
}

test.concurrent('each kind of event is in the profile at the very next call', async () => {
  const { client } = shared;
  const answer = await client.postEvents({
    events: [
      tag('ann', 'r1', ['Jazz', 'piano']),
      tag('ann', 'r2', ['jazz', '#jazz ']),
      tag('ann', undefined, ['folk']),
      { type: 'interact', system: 'shop', user: 'ann', resource: 'r3' },
      { type: 'interact', system: 'shop', user: 'ann', resource: 'r4', value: 0 },
      { type: 'post', system: 'blog', user: 'ann', text: 'Off to #Oslo, see https://x.test/#top', time: null },
    ],
  });
  expect(answer).toEqual({ accepted: 6, rejected: [] });
  expect((await client.getProfile({ user: 'ann' })).systems).toEqual({
    blog: { assignments: 1, resources: 1, distinctTags: 1, entropy: 0, tags: [{ tag: 'oslo', count: 1 }] },
    shop: {
      assignments: 4,
      resources: 4,
      distinctTags: 3,
      entropy: 1.5,
      tags: [
        { tag: 'jazz', count: 2 },
        { tag: 'folk', count: 1 },
        { tag: 'piano', count: 1 },
      ],
    },
  });
  await expect(client.getProfile({ user: 'bob' })).rejects.toMatchObject({ status: 404, field: 'user' });
});

test.concurrent('a bad event is rejected with its cause, and costs the others nothing', async () => {
  const { accepted, rejected } = await shared.client.postEvents({
    events: [
      tag('cy', 'r', ['jazz']),
      tag('cy', 'r', [' ']),
      tag('cy', 'r', ['x'], { account: 'a' }),
      tag('cy', 'r', ['x'], { time: '03/04/2021' }),
      tag('cy', 'r', undefined, { tag: 'x' }),
      tag('a\0b', 'r', ['x']),
      { type: 'interact', system: 'shop', user: 'cy' },
      'tag',
    ],
  });
  expect(accepted).toBe(1);
  expect(rejected.map(({ index, message }) => `${index} ${message.split(':')[0]}`)).toEqual([
    '1 tags',
    '2 user',
    '3 time',
    '4 tag',
    '5 user',
    '6 resource',
    '7 Invalid input',
  ]);
  expect(await tagsOf(shared, 'cy')).toEqual({ jazz: 1 });
});

test.concurrent('events without a time hold in the order sent, in one call or in several', async () => {
  const switches = (user, types) => types.map((type) => tag(user, 'r', ['jazz'], { type }));
  await shared.client.postEvents({
    events: [...switches('on', ['tag', 'untag', 'tag']), ...switches('off', ['untag', 'tag', 'untag'])],
  });
  for (const event of switches('calls', ['tag', 'untag', 'tag'])) await shared.client.postEvents({ events: [event] });
  expect(await Promise.all(['on', 'off', 'calls'].map((user) => tagsOf(shared, user)))).toEqual([
    { jazz: 1 },
    {},
    { jazz: 1 },
  ]);
});

test.concurrent('a time means the same in every form, and a removal wins a tie', async () => {
  const forms = ['2021-03-04T06:00:00+01:00', 1_614_834_000, 1_614_834_000_000, 1_614_834_000_000_000];
  const events = forms.flatMap((time, i) => [
    tag('dee', 'r', [`tied${i}`, `kept${i}`], { time }),
    tag('dee', 'r', [`tied${i}`], { type: 'untag', time: '2021-03-04T05:00:00Z' }),
    tag('dee', 'r', [`kept${i}`], { type: 'untag', time: '2021-03-04T04:59:59.999Z' }),
  ]);
  await shared.client.postEvents({ events });
  expect(await tagsOf(shared, 'dee')).toEqual({ kept0: 1, kept1: 1, kept2: 1, kept3: 1 });
});

test.concurrent('odd ids go through every route unchanged, and stay apart', async () => {
  const { client } = await newApp();
  await client.postEvents({
    events: ODD_IDS.flatMap((id, i) => [
      { type: 'tag', system: id, user: id, resource: id, tags: [`own${i}`] },
      { type: 'tag', system: id, account: id, resource: id, tags: [`linked${i}`] },
      { type: 'tag', system: id, user: `visitor${id}`, resource: id, tags: [`merged${i}`] },
    ]),
  });
  await Promise.all(
    ODD_IDS.map(async (id, i) => {
      await client.linkAccount({ user: id, system: id, account: id });
      await client.mergeUsers({ from: `visitor${id}`, into: id });
      const { user, systems } = await client.getProfile({ user: id });
      expect([user, Object.keys(systems)]).toEqual([id, [id]]);
      const tags = [`linked${i}`, `merged${i}`, `own${i}`];
      expect(systems[id].tags.map((one) => one.tag)).toEqual(tags);
      expect((await client.listUsers({ search: id, limit: 1 })).users).toMatchObject([{ user: id, systems: [id] }]);
      const { records } = await client.exportUser({ user: id });
      expect(records.toSorted((a, b) => Number('linkedAccount' in a) - Number('linkedAccount' in b))).toMatchObject([
        { type: 'system', name: id },
        { type: 'link', user: id, system: id, account: id },
        { type: 'merge', from: `visitor${id}`, into: id },
        { type: 'tag', system: id, user: id, resource: id, tags: tags.slice(1) },
        { type: 'tag', system: id, user: id, linkedAccount: id, resource: id, tags: [tags[0]] },
      ]);
    }),
  );
  const erased = ODD_IDS.filter((_, i) => i % 2);
  await Promise.all(erased.map((user) => client.eraseUser({ user })));
  const left = ODD_IDS.filter((id) => !erased.includes(id)).sort();
  expect(new Set((await client.listUsers()).users.map(({ user }) => user))).toEqual(new Set(left));
  await Promise.all(erased.map((name) => client.deleteSystem({ name })));
  const listed = await Array.fromAsync(pages(client.listSystems, { limit: 4 }), ({ systems }) => systems);
  expect(
    listed
      .flat()
      .map(({ name }) => name)
      .sort(),
  ).toEqual(left);
});

test.concurrent('an account is the same whether its activity or its link comes first, and cannot be taken', async () => {
  const app = await newApp();
  const { client } = app;
  const post = (account) => client.postEvents({ events: [{ type: 'tag', system: 'photos', account, tags: ['alps'] }] });
  await client.linkAccount({ user: 'ann', system: 'photos', account: 'a' });
  await Promise.all([post('a'), post('b')]);
  await client.linkAccount({ user: 'bob', system: 'photos', account: 'b' });
  expect([await tagsOf(app, 'ann', 'photos'), await tagsOf(app, 'bob', 'photos')]).toEqual([{ alps: 1 }, { alps: 1 }]);
  expect((await client.listSystems({})).systems).toMatchObject([{ name: 'photos', private: true }]);

  const theft = { user: 'bob', system: 'photos', account: 'a' };
  await expect(client.linkAccount(theft)).rejects.toMatchObject({ status: 409, field: 'account' });
  await client.eraseUser({ user: 'ann', system: 'photos' });
  await expect(client.linkAccount(theft)).resolves.toEqual(theft);
});

test.concurrent('users are listed page by page, and found by a part of any of their ids', async () => {
  const { client } = await newApp();
  const users = Array.from({ length: 30 }, (_, i) => `User-${i}`);
  await client.postEvents({
    events: users.map((user, i) => tag(user, 'r', ['x'], { system: i % 10 ? 'shop' : 'blog' })),
  });
  await client.linkAccount({ user: 'User-7', system: 'photos', account: 'snapper' });
  const list = async (query) => {
    const all = await Array.fromAsync(pages(client.listUsers, query));
    return all.flatMap((page) => page.users.map(({ user }) => user)).sort();
  };
  expect(await list({ limit: 7 })).toEqual(users.toSorted());
  expect(await list({ search: 'user-2', system: 'blog' })).toEqual(['User-20']);
  expect(await list({ search: 'User-2', limit: 4 })).toHaveLength(11);
  expect(await list({ search: 'SNAP' })).toEqual(['User-7']);
});

test.concurrent('a profile and its fingerprint are stored a moment after an event', async () => {
  const { id, client } = shared;
  await client.postEvents({ events: [tag('eve', 'r', ['violin', 'orchestra', 'symphony'])] });
  const { fingerprint } = await client.getProfile({ user: 'eve' });
  expect(Object.values(fingerprint).reduce((a, b) => a + b)).toBeCloseTo(1);
  const app = await loadApp(stack.store, id);
  await vi.waitFor(async () => {
    expect((await readCachedProfile(stack.store, app, 'eve')).fingerprint?.weights).toEqual(Object.values(fingerprint));
  }, PATIENCE);
});

test.concurrent('deleting a system undoes it at once, and it can be filled again', async () => {
  const app = await newApp();
  const { client } = app;
  const mistake = (user, tags) => tag(user, 'r', tags, { system: 'oops', time: 1000 });
  await client.postEvents({ events: [tag('ann', 'r', ['jazz']), mistake('ann', ['a']), mistake('bob', ['b'])] });
  await app.cli('systems', 'delete', 'oops');
  expect(Object.keys((await client.getProfile({ user: 'ann' })).systems)).toEqual(['shop']);
  await expect(client.getProfile({ user: 'bob' })).rejects.toMatchObject({ status: 404 });
  await expect(client.deleteSystem({ name: 'opps' })).rejects.toMatchObject({ status: 404, field: 'name' });

  await client.postEvents({ events: [mistake('bob', ['c'])] });
  expect(await tagsOf(app, 'bob', 'oops')).toEqual({ c: 1 });
  await client.putSystem({ name: 'oops', private: true });
  await vi.waitFor(async () => {
    expect((await client.listSystems({})).systems).toMatchObject([
      { name: 'oops', private: true, users: 1, assignments: 1 },
      { name: 'shop', private: false, users: 1, assignments: 1 },
    ]);
  }, PATIENCE);
});
