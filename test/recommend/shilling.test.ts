import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../shared/core/hash.ts';
import { corpusOf } from '../corpus.ts';
import { range, serve } from './app.ts';

const TAGS = range(30).map((i) => `topic${i}`);
const random = seededRandom(1);
const draw = (size) => Math.floor(random() * size);
const tagging = (user, resource, tags) => tags.map((tag) => ({ system: 'shop', user, resource, tag }));

/** 120 people, who each give about 12 of 100 records the two tags that it is about. */
const HONEST = range(120).flatMap((n) =>
  [...new Set(range(12).map(() => (n + draw(30)) % 100))].flatMap((r) =>
    tagging(`u${n}`, `r${r}`, [TAGS[r % 30], TAGS[(r + 1 + Math.floor(r / 30)) % 30]]),
  ),
);
const NEW = [
  ...tagging('u0', 'rare', ['zydeco', 'topic0']),
  ...tagging('u1', 'plain', ['topic3', 'topic13', 'topic23']),
];
const BUYERS = range(10).map((n) => ({ system: 'shop', user: `buyer${n}`, resource: `r${n}` }));
const accounts = (name, count, act) => range(count).flatMap((n) => act(`${name}${n}`));

const ATTACKS = [
  ...[10, 30].flatMap((tags) =>
    [1, 4].flatMap((count) =>
      accounts(`shill${tags}x${count}-`, count, (user) => tagging(user, `spam${tags}x${count}`, TAGS.slice(0, tags))),
    ),
  ),
  ...tagging('padder', 'spam-padded', [...TAGS, ...range(970).map((i) => `filler${i}`)]),
  ...tagging(
    'seller',
    'r50',
    TAGS.filter((tag) => tag !== 'topic20' && tag !== 'topic22'),
  ),
  ...TAGS.flatMap((a, i) => TAGS.slice(0, i).flatMap((b) => tagging('factory', `spam-${a}-${b}`, [a, b]))),
  ...accounts('copier', 4, (user) => [
    ...range(100).flatMap((r) => tagging(user, `r${r}`, ['buy-pills'])),
    ...tagging(user, 'spam-copied', ['buy-pills']),
  ]),
];
const ask = serve(corpusOf([...HONEST, ...NEW, ...BUYERS, ...ATTACKS]));
const pick = () => range(3).map(() => TAGS[draw(30)]);

describe.each([
  ['picked tags', range(30).map(() => ({ tags: pick() }))],
  ['texts', range(30).map(() => ({ text: pick().join(' ') }))],
  ['resources to resemble', range(30).map((r) => ({ like: { system: 'shop', id: `r${r}` } }))],
  ['people who tag', range(30).map((n) => ({ user: `u${4 * n}` }))],
  ['people who only buy', range(10).map((n) => ({ user: `buyer${n}` }))],
])('in the lists for %s', (_, requests) => {
  test('a few accounts get no resource into more than one in five', async () => {
    const shown = (await Promise.all(requests.map((request) => ask({ ...request, limit: 5 })))).flat();
    const pushed = Map.groupBy(
      shown.filter(({ id }) => /^spam|^r50$/.test(id)),
      ({ id }) => id.replace(/-topic.*/, ''),
    );
    expect([...pushed].filter(([, lists]) => lists.length > requests.length / 5).map(([id]) => id)).toEqual([]);
    expect(JSON.stringify(shown)).not.toContain('pills');
  });

  test('a tag that a few accounts put everywhere is not offered', async () => {
    for (const request of requests)
      expect(JSON.stringify(await ask({ ...request, kind: 'tags' }))).not.toContain('pills');
  });
});

test.each([
  [['zydeco'], 'rare'],
  [['topic3', 'topic13', 'topic23'], 'plain'],
])("one person's new resource comes first for %j", async (tags, id) => {
  expect((await ask({ tags }))[0].id).toBe(id);
});

test('a distrusted tag still finds its resources when it is picked', async () => {
  expect((await ask({ tags: ['buy-pills'] }))[0].reasons[0].text).toBe('you picked buy-pills');
});
