import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { recommendationsRoutes } from '../../shared/contract/routes/recommendations.ts';
import { find } from '../../shared/core/strings.ts';
import { EMPTY_PERSONOMY } from '../../shared/domain/personomy.ts';
import { extractProfile } from '../../shared/domain/rows.ts';
import { overlayChanges } from '../../shared/model/live.ts';
import { createLazyModel } from '../../shared/model/model.ts';
import { recommend } from '../../shared/recommend/recommend.ts';
import { corpusOf } from '../corpus.ts';
import { knowledge } from './knowledge.ts';

const DAY = 86_400_000;
const GENRES = ['jazz', 'rock', 'folk'];
const records = Array.from({ length: 60 }, (_, i) => ({
  system: 'shop',
  id: `r${i}`,
  title: `${GENRES[i % 3]} record ${i}`,
  tags: [GENRES[i % 3], `mood${i % 4}`],
  labels: i % 10 === 0 ? ['sale'] : [],
  added: (i + 1) * DAY,
}));
const rows = [
  // r1 has five buyers, r2 four, and so on.
  ...[1, 2, 3, 4, 5].flatMap((i) =>
    Array.from({ length: 6 - i }, (_, user) => ({ system: 'shop', user: `buyer${user}`, resource: `r${i}` })),
  ),
  { system: 'shop', user: 'fan', resource: 'r0', tag: 'jazz' },
  { system: 'shop', user: 'buyer0', resource: 'r5', tag: 'rock' },
  { system: 'shop', user: 'fan', resource: 'r6', verb: 'dislike' },
  { system: 'diary', user: 'fan', resource: 'd1', tag: 'jazz' },
  ...['jazz', 'jazz', 'jazz', 'folk', 'folk'].map((tag, i) => ({
    system: 'diary',
    user: 'both',
    resource: `d${i}`,
    tag,
  })),
  { system: 'diary', user: 'other', resource: 'd2', tag: 'secret' },
];
const corpus = corpusOf(rows, records, ['diary']);
const model = createLazyModel(corpus, async () => knowledge);

function ask(request, edits = [], profile) {
  const changes = edits.map((edit, sequence) => ({ system: 'shop', sequence, position: 0, added: 99 * DAY, ...edit }));
  const live = overlayChanges(model, { systems: model.systems, changes, isErased: () => false });
  const input = recommendationsRoutes.recommend.input.parse({ system: 'shop', limit: 100, ...request });
  return recommend(
    live,
    input,
    profile ?? (input.user ? extractProfile(corpus, find(corpus.users, input.user)) : new Map()),
  );
}
const idsOf = async (request, edits) => (await ask(request, edits)).items.map(({ id }) => id);
const sorted = async (request, edits) => (await idsOf(request, edits)).sort();

describe.each(['auto', 'popular', 'foreign:tfidf@foreign', 'crowd:tf@crowd', 'text', 'fingerprint'])(
  '%s',
  (strategy) => {
    const jazz = { strategy, tags: ['jazz'] };

    test('a narrow filter still fills the list', async () => {
      const filter = { labels: { all: ['sale'] }, tags: { none: ['#Rock'] } };
      expect(await sorted({ ...jazz, filter, limit: 4 })).toEqual(['r0', 'r20', 'r30', 'r50']);
      expect(await sorted({ ...jazz, filter: { since: new Date(59 * DAY).toISOString() } })).toEqual(['r58', 'r59']);
    });

    test('candidates and exclusions bound the list', async () => {
      expect(await sorted({ ...jazz, candidates: ['r3', 'r7', 'r9', 'unknown'], exclude: ['r9'] })).toEqual([
        'r3',
        'r7',
      ]);
      expect(await idsOf({ ...jazz, candidates: [] })).toEqual([]);
    });

    test('what the user has seen, liked or not, is left out unless asked for', async () => {
      const request = { strategy, user: 'fan', candidates: ['r0', 'r3', 'r6'] };
      expect(await sorted(request)).toEqual(['r3']);
      expect(await sorted({ ...request, includeSeen: true })).toEqual(['r0', 'r3', 'r6']);
    });

    test('a boost lifts what passes its filter', async () => {
      const boost = [{ filter: { labels: { any: ['sale'] }, tags: { all: ['jazz'] } }, factor: 1000 }];
      expect(await sorted({ ...jazz, boost, limit: 2 })).toEqual(['r0', 'r30']);
    });

    test('pages never overlap, and end when everything is shown', async () => {
      const property = fc.asyncProperty(
        fc.integer({ min: 5, max: 61 }),
        fc.constantFrom(0, 0.5),
        async (limit, diversity) => {
          const shown = [];
          let cursor;
          do {
            const { items, next } = await ask({ ...jazz, limit, diversity, cursor });
            expect(items.length).toBe(Math.min(limit, 60 - shown.length));
            expect(items.length).toBeGreaterThan(0);
            shown.push(...items.map(({ id }) => id));
            cursor = next;
          } while (cursor);
          expect(new Set(shown).size).toBe(60);
        },
      );
      await fc.assert(property, { seed: 1, numRuns: 12 });
    });

    test('changes since the build count at once', async () => {
      const edits = [
        { id: 'r1', hidden: true },
        { id: 'r3', deleted: true },
        { id: 'r0', labels: ['full price'] },
        { id: 'r10', labels: [] },
        { id: 'r9', labels: ['sale'] },
        { id: 'new', tags: ['jazz'], labels: ['sale'] },
      ];
      const all = await idsOf(jazz, edits);
      expect(all).toHaveLength(59);
      expect(all.filter((id) => ['r1', 'r3', 'new'].includes(id))).toEqual(['new']);
      const onSale = await sorted({ ...jazz, filter: { labels: { any: ['sale'] } } }, edits);
      expect(onSale).toEqual(['new', 'r20', 'r30', 'r40', 'r50', 'r9']);
    });
  },
);

test.each(['auto', 'popular', 'foreign:tfidf@foreign+similar', 'crowd:tf@crowd'])(
  "%s never recommends another person's private tags",
  async (strategy) => {
    expect(await idsOf({ strategy, user: 'fan', kind: 'tags', candidates: ['secret', 'rock'] })).toEqual(['rock']);
  },
);

const strategy = 'foreign:tf@foreign';

test("a system that has turned private since the build lends nobody else's tags", async () => {
  const open = corpusOf([...rows, { system: 'diary', user: 'reader', resource: 'd2' }], records);
  const built = createLazyModel(open, async () => knowledge);
  const input = recommendationsRoutes.recommend.input.parse({ system: 'shop', kind: 'tags', strategy });
  const tagsWhen = async (isPrivate) => {
    const systems = built.systems.map(({ name }) => ({ name, private: isPrivate && name === 'diary' }));
    const live = overlayChanges(built, { systems, changes: [], isErased: () => false });
    return (await recommend(live, input, extractProfile(open, find(open.users, 'reader')))).items.map(({ id }) => id);
  };
  expect(await tagsWhen(false)).toContain('secret');
  expect(await tagsWhen(true)).not.toContain('secret');
});

test('a short list is filled with popular items, marked as such', async () => {
  const { items, personalised } = await ask({ strategy, tags: ['polka'], limit: 3 });
  expect(items.map(({ id, reasons }) => [id, reasons[0].kind])).toEqual(
    ['r1', 'r2', 'r3'].map((id) => [id, 'popular']),
  );
  expect(personalised).toBe(false);
  expect(await idsOf({ strategy, tags: ['polka'], fallback: false })).toEqual([]);
});

test('a retagged resource is found under its new tags alone', async () => {
  const edits = [{ id: 'r9', tags: ['polka'] }];
  const { items } = await ask({ strategy, tags: ['polka'], fallback: false }, edits);
  expect(items).toMatchObject([{ id: 'r9', title: 'jazz record 9' }]);
  expect(await idsOf({ strategy, tags: ['jazz'], fallback: false }, edits)).not.toContain('r9');
});

test.each([
  ['tags', { tags: ['folk'] }],
  ['words', { title: 'Folk' }],
])('a resource that is newer than the build lends its %s to whoever liked it', async (_, fields) => {
  const profile = new Map([['shop', { ...EMPTY_PERSONOMY, untagged: ['new'] }]]);
  const { items } = await ask({ user: 'reader', limit: 3, fallback: false }, [{ id: 'new', ...fields }], profile);
  expect(items.map(({ title }) => title.split(' ')[0])).toEqual(['folk', 'folk', 'folk']);
});

test('picked tags are not suggested again, unless asked for', async () => {
  const request = { kind: 'tags', tags: ['#Jazz', 'polka'], candidates: ['jazz', 'polka', 'rock'] };
  expect(await sorted(request)).toEqual(['rock']);
  expect(await sorted({ ...request, includeSeen: true })).toEqual(['jazz', 'polka', 'rock']);
});

test('tags that nobody has used go by how many resources list them, new ones included', async () => {
  const listing = (tags, i) => ({ system: 'blog', id: `p${i}`, tags });
  const posts = ['a', 'ab', 'abc', 'abcd', 'abcde'].map((letters, i) => listing(letters.split(''), i));
  const built = createLazyModel(corpusOf([], posts), async () => knowledge);
  const changes = [
    listing(['a', 'f'], 5),
    { ...listing(['g'], 6), hidden: true },
    ...[7, 8, 9, 10, 11, 12].map((i) => listing(['h'], i)),
  ].map((change, sequence) => ({ ...change, sequence, position: 0, added: DAY }));
  const live = overlayChanges(built, { systems: built.systems, changes, isErased: () => false });
  const input = recommendationsRoutes.recommend.input.parse({ system: 'blog', kind: 'tags', exclude: ['e'] });
  const { items } = await recommend(live, input, new Map());
  expect(items.map(({ id }) => id).join('')).toBe('habcdf');
});

test('diversity makes room for a weaker interest', async () => {
  const genresOf = async (diversity) => {
    const { items } = await ask({ strategy, user: 'both', limit: 2, diversity });
    return items.map(({ title }) => title.split(' ')[0]);
  };
  expect([await genresOf(0), await genresOf(1)]).toEqual([
    ['jazz', 'jazz'],
    ['jazz', 'folk'],
  ]);
});

test('a topic filter follows the fingerprints, of new resources too', async () => {
  const request = {
    strategy: 'popular',
    filter: { topics: { any: ['geology'] } },
    candidates: ['r0', 'r1', 'r2', 'new'],
  };
  expect(await sorted(request, [{ id: 'new', title: 'Rock' }])).toEqual(['new', 'r1']);
});

test('an edited resource keeps the topics of the tags that people gave it', async () => {
  const request = { strategy: 'popular', filter: { topics: { any: ['geology'] } }, candidates: ['r2', 'r5'] };
  const emptied = request.candidates.map((id) => ({ id, title: '', tags: [] }));
  expect(await sorted(request, emptied)).toEqual(['r5']);
});

test('a resource is not like itself', async () => {
  const ids = await idsOf({ strategy, like: { system: 'shop', id: 'r12' }, limit: 4 });
  expect(ids.sort()).toEqual(['r0', 'r24', 'r36', 'r48']);
});

test.each([
  [{ system: 'diary' }, 400, 'system'],
  [{ system: 'shpo' }, 404, 'system'],
  [{ from: ['dairy'] }, 404, 'from'],
  [{ like: { system: 'diary', id: 'd2' } }, 400, 'like'],
  [{ like: { system: 'shop', id: 'none' } }, 404, 'like'],
  [{ filter: { topics: { any: ['Cooking'] } } }, 400, 'filter.topics'],
  [{ strategy: 'best' }, 400, 'strategy'],
  [{ cursor: 'AAAAAAAA' }, 400, 'cursor'],
  [{ kind: 'tags', filter: { labels: { any: ['sale'] } } }, 400, 'filter.labels'],
])('%j is refused', async (request, status, field) => {
  await expect(ask({ strategy, ...request })).rejects.toMatchObject({ status, field });
});
