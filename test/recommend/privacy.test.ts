import { describe, expect, test } from 'vitest';
import { corpusOf } from '../corpus.ts';
import { range, serve } from './app.ts';

const READ_KEY = { hidesPrivate: true };
const STRATEGIES = [
  'auto',
  'popular',
  'text',
  'fingerprint',
  'foreign:tf@foreign',
  'all:tfidf@all+rules',
  'crowd:tf@foreign',
];
const CATALOGUE = ['jazz', 'rock', 'folk', 'divorce'].map((tag) => ({
  system: 'shop',
  id: `on-${tag}`,
  title: `About ${tag}`,
  tags: [tag],
}));
const idsOf = (items) => items.map(({ id }) => id);

/** People who privately use a tag on one page, and who each have a book in common and one of their own. */
const circle = (tag, size) =>
  range(size).flatMap((n) => [
    { system: 'diary', user: `${tag}${n}`, resource: `page-${tag}`, tag },
    { system: 'shop', user: `${tag}${n}`, resource: `book-${size}`, tag: `shelf${size}` },
    { system: 'shop', user: `${tag}${n}`, resource: `own-${size}-${n}` },
  ]);

const PUBLIC = [{ system: 'blog', user: 'ann', resource: 'b', tag: 'folk' }];
const ROWS = [
  ...circle('lone', 1),
  ...circle('few', 4),
  ...circle('several', 5),
  ...PUBLIC,
  ...['divorce', 'debt', 'jazz'].map((tag) => ({
    system: 'diary',
    user: 'ann',
    resource: 'd',
    tag,
    text: 'rock bottom',
  })),
  { system: 'diary', user: 'visitor', tag: 'divorce' },
  ...['lone', 'few', 'several'].flatMap((tag) => [
    { system: 'diary', user: `tags-${tag}`, tag },
    { system: 'diary', user: `reads-${tag}`, resource: `page-${tag}` },
  ]),
];
const ask = serve(corpusOf(ROWS, CATALOGUE, ['diary']));

describe("a caller who may not read a person's profile", () => {
  const without = serve(
    corpusOf(
      ROWS.filter(({ user, system }) => user !== 'ann' || system !== 'diary'),
      CATALOGUE,
      ['diary'],
    ),
  );

  test.each(STRATEGIES)('gets from %s what it would if they had nothing private', async (strategy) => {
    const kinds = { auto: ['tags'], text: ['resources'], fingerprint: ['resources'] }[strategy] ?? [
      'tags',
      'resources',
    ];
    for (const kind of kinds) {
      for (const more of [{}, { from: ['diary'] }, { tags: ['debt'], includeSeen: true }]) {
        const request = { user: 'ann', strategy, kind, ...more };
        expect(await ask(request, READ_KEY)).toEqual(await without(request, READ_KEY));
      }
    }
  });

  test.each([
    { user: 'ann' },
    { user: 'visitor' },
    { user: 'ann', text: 'about' },
    { user: 'ann', like: { system: 'shop', id: 'on-folk' } },
  ])("gets auto's resources in the same order, with no private word in a reason: %j", async (request) => {
    const [open, closed] = [await ask(request), await ask(request, READ_KEY)];
    const PRIVATE = /divorce|debt|jazz|rock|diary|Music|Geology/;
    expect(idsOf(closed)).toEqual(idsOf(open));
    expect(JSON.stringify(open.map(({ reasons }) => reasons))).toMatch(PRIVATE);
    expect(JSON.stringify(closed.map(({ reasons }) => reasons))).not.toMatch(PRIVATE);
    expect(closed.find(({ id }) => id === 'on-divorce').reasons[0].kind).not.toBe('popular');
  });

  test('is still told of public tags', async () => {
    const { reasons } = (await ask({ user: 'ann' }, READ_KEY)).find(({ id }) => id === 'on-folk');
    expect(reasons[0].text).toBe('you tag folk on blog');
  });
});

describe("other people's private systems", () => {
  test.each(['lone', 'few'])('do not tell the tag %s from one that nobody has used', async (tag) => {
    const answer = async (pick, request) =>
      (await ask({ ...request, tags: ['jazz', pick], includeSeen: true, limit: 50 }))
        .map((item) => JSON.stringify(item).replaceAll(pick, 'PICK'))
        .sort();
    for (const strategy of ['auto', 'foreign:tfidf@foreign+rules']) {
      for (const kind of ['resources', 'tags']) {
        expect(await answer(tag, { strategy, kind })).toEqual(await answer('qqq', { strategy, kind }));
      }
    }
  });

  test.each(['tags', 'reads'])(
    'lead somebody who %s the same to what five have, and not to what four have',
    async (verb) => {
      const find = async (tag) => idsOf(await ask({ user: `${verb}-${tag}`, fallback: false }));
      expect([await find('lone'), await find('few')]).toEqual([[], []]);
      expect((await find('several'))[0]).toBe('book-5');
    },
  );

  test('describe a page by a tag that five gave it, and not by one that four and the catalogue did', async () => {
    const rows = [
      ...range(5).map((n) => ({ system: 'diary', user: `p${n}`, resource: 'page', tag: 'jazz' })),
      ...range(4).map((n) => ({ system: 'diary', user: `p${n}`, resource: 'page', tag: 'rock' })),
      { system: 'diary', user: 'reader', resource: 'page', tag: 'later' },
    ];
    const listed = [...CATALOGUE, { system: 'diary', id: 'page', tags: ['rock'] }];
    const items = await serve(corpusOf(rows, listed, ['diary']))({ user: 'reader', kind: 'tags', fallback: false });
    expect(idsOf(items).sort()).toEqual(['jazz', 'later']);
  });

  test("give the paper's strategies no rule and no IDF from a few people", async () => {
    const strategy = 'foreign:tfidf@foreign+rules';
    const tagsFor = async (tag) =>
      idsOf(await ask({ user: `tags-${tag}`, strategy, kind: 'tags', fallback: false })).sort();
    expect([await tagsFor('few'), await tagsFor('several')]).toEqual([['few'], ['several', 'shelf5']]);
    // Two people use `divorce`, and one `debt`.
    const [debt, divorce] = await ask({ user: 'ann', strategy, kind: 'tags', candidates: ['debt', 'divorce'] });
    expect(debt.score).toBe(divorce.score);
  });
});

test.each(STRATEGIES)('%s refuses an option that it does not have', async (strategy) => {
  await expect(ask({ strategy, options: { days: 7 } })).rejects.toMatchObject({ status: 400, field: 'options.days' });
});
