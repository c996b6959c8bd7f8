import { expect, test } from 'vitest';
import { checkKnowledge } from '../../shared/analytics/knowledge-check/check.ts';
import { holdOut } from '../../shared/analytics/knowledge-check/hold-out.ts';
import { measureAccuracy, rankTopics, measureSimilarity } from '../../shared/analytics/knowledge-check/measures.ts';
import { toPairs, makeTables, makeText } from '../knowledge/wiki.ts';

const titles = Array.from({ length: 100 }, (_, i) => `Page ${i}`);
const rowsWith = (textAt) => ({
  categories: toPairs({ Music: 'Arts', Tennis: 'Sport' }),
  articles: [
    ...toPairs({ Violin: 'Music', Racket: 'Tennis' }),
    ...titles.map((title, i) => [title, ['Arts', 'Sport', 'Music', 'Tennis'][i % 4]]),
  ],
  texts: titles.map((title, i) => makeText(title, textAt(i) + ' so'.repeat(400))),
});
const check = (rows) =>
  checkKnowledge(makeTables(rows), { name: 'test', topics: { Arts: ['Arts'], Sport: ['Sport'] } });

test.each([
  ['their own topic', 0, 1, 1],
  ['the other topic', 1, 2, 0],
])('texts about %s give the ranks and cosines that they should', async (_, shift, averageRank, cosine) => {
  const { heldOut, linking, walks } = await check(rowsWith((i) => ((i + shift) % 2 ? '[Racket]' : '[Violin]')));
  expect(linking).toEqual({ texts: heldOut, links: heldOut, precision: 1, recall: 1 });
  for (const { roots, subcategories, similarity, confusion } of Object.values(walks)) {
    expect(roots.articles + subcategories.articles).toBe(heldOut);
    expect([roots, subcategories]).toMatchObject([{ averageRank }, { averageRank }]);
    expect(similarity[0]).toMatchObject({ articles: heldOut, cosine });
    expect(confusion).toEqual([
      [cosine, 1 - cosine],
      [1 - cosine, cosine],
    ]);
  }
});

test('the linker learns nothing from the held-out articles, even through a table of anchors', async () => {
  const rows = rowsWith((i) => `[name${i}|Violin] of Page ${i}`);
  const anchors = titles.map((_, i) => [`name${i}`, 'Violin', 1]);
  const { linking, walks } = await check({ ...rows, anchors });
  expect(linking.recall).toBe(0);
  expect(walks.B.roots.success[0]).toBe(0);
});

test('a source without texts cannot be checked', async () => {
  await expect(holdOut(makeTables({}))).rejects.toThrow('It needs a dump, or texts.jsonl');
});

test('the measures, worked by hand', () => {
  expect(
    measureAccuracy([
      [new Set([1, 2, 3]), new Set([1, 2])],
      [new Set([4]), new Set([5, 6, 7])],
    ]),
  ).toMatchObject({ precision: 2 / 4, recall: 2 / 5 });
  // A tie counts against the right topic, and no fingerprint ranks last.
  const found = Float32Array.of(0.4, 0.4, 0.2);
  const ranks = rankTopics([{ found, right: [0] }, { found, right: [0, 1] }, { right: [0] }], 3);
  expect(ranks).toEqual({ articles: 3, averageRank: 2, success: [1 / 3, 2 / 3, 1, 1] });
  const pairs = [
    { found: [3, 4], own: [0, 1] },
    { found: [1, 0], own: [1, 0] },
  ];
  expect(measureSimilarity(pairs, pairs)).toEqual({ articles: 2, cosine: 0.9, mismatched: 0.3 });
});
