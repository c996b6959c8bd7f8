import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildDictionary } from '../../shared/core/strings.ts';
import { Shortlist } from '../../shared/recommend/query/shortlist.ts';

const idsOf = (count) => buildDictionary(Array.from({ length: count }, (_, i) => `r${i}`));

test('it keeps the best products of score and factor, whatever the order of the offers', async () => {
  const offers = fc.array(fc.tuple(fc.nat(6), fc.nat(3)), { maxLength: 60, size: 'max' });
  const property = fc.property(offers, fc.integer({ min: 1, max: 12 }), (items, size) => {
    const selection = { factor: (item) => items[item][1], factorOfNew: () => 1, maxFactor: 3 };
    const [forward, backward] = [[...items.keys()], [...items.keys()].reverse()].map((order) => {
      const shortlist = new Shortlist(idsOf(items.length), size, 7, selection);
      for (const item of order) shortlist.offer(item, items[item][0]);
      return shortlist.entries();
    });
    const products = items.map(([score, factor]) => score * factor).filter(Boolean);
    expect(forward.map(({ score }) => score)).toEqual(products.sort((a, b) => b - a).slice(0, size));
    expect(backward).toEqual(forward);
  });
  await fc.assert(property, { seed: 1 });
});

test('no item always wins a tie', () => {
  const winners = Array.from({ length: 200 }, (_, seed) => {
    const shortlist = new Shortlist(idsOf(4), 1, seed);
    for (let item = 0; item < 4; item++) shortlist.offer(item, 1);
    return shortlist.entries()[0].id;
  });
  const wins = [...Map.groupBy(winners, String).values()].map((group) => group.length);
  expect(wins).toHaveLength(4);
  expect(Math.min(...wins)).toBeGreaterThan(30);
});
