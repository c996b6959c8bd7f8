import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../shared/core/hash.ts';
import { buildMatrix, transpose } from '../../shared/core/sparse-matrix.ts';
import { buildDictionary } from '../../shared/core/strings.ts';
import { listMatchedTerms, offerCosines, offerProducts, buildUnitPostings } from '../../shared/core/cosine.ts';
import { EVERYTHING, Shortlist } from '../../shared/recommend/query/shortlist.ts';

const [ITEMS, TERMS] = [40_000, 60];
const random = seededRandom(1);
const rows = Array.from({ length: ITEMS }, () => {
  const entry = () => [Math.floor(TERMS ** random()) - 1, Math.ceil(3 * random() ** 3)];
  return new Map(Array.from({ length: Math.floor(7 * random()) }, entry));
});
const items = buildMatrix(ITEMS, TERMS, (item, into) => rows[item].forEach((count, term) => into.add(term, count)));
const ids = buildDictionary(rows.map((_, item) => `item ${item}`));
const [unit, plain] = [buildUnitPostings(items), transpose(items)];

const lengths = rows.map((row) => Math.hypot(...row.values()));
const requests = fc.record({
  weights: fc.uniqueArray(fc.tuple(fc.nat(TERMS + 2), fc.constantFrom(1, 1, 2, 3, 10, 40)), {
    selector: ([term]) => term,
    maxLength: 40,
    size: 'max',
  }),
  size: fc.constantFrom(1, 10, 300),
  factors: fc.constantFrom([1], [1, 0], [0, 0, 0, 0, 0, 0, 1], [1, 3, 0.5]),
});

test.each([
  ['cosines', offerCosines, unit, (query, item) => query * lengths[item]],
  ['products', offerProducts, plain, () => 1],
])('the best %s are those of brute force, whatever is filtered or boosted', async (_, offer, postings, divisor) => {
  const property = fc.property(requests, ({ weights, size, factors }) => {
    const query = new Map(weights);
    const selection = {
      ...EVERYTHING,
      factor: (item) => factors[item % factors.length],
      maxFactor: Math.max(...factors),
    };
    const shortlist = new Shortlist(ids, size, 0, selection);
    offer(postings, { index: [...query.keys()], value: [...query.values()] }, shortlist);

    const length = Math.hypot(...query.values());
    const scores = Float64Array.from(rows, (row, item) => {
      let product = 0;
      for (const [term, count] of row) product += count * (query.get(term) ?? 0);
      return product && (product / divisor(length, item)) * selection.factor(item);
    });
    const best = scores.toSorted().subarray(-size).toReversed().filter(Boolean);
    const entries = shortlist.entries();
    expect(new Set(entries.map(({ item }) => item)).size).toBe(best.length);
    entries.forEach(({ item, score }, i) => {
      expect(score / best[i]).toBeCloseTo(1, 5);
      expect(score / scores[item]).toBeCloseTo(1, 5);
    });
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('matches come in the order of what they add', () => {
  const one = buildUnitPostings(
    buildMatrix(1, 4, (_, into) => [5, 1, 2].forEach((count, term) => into.add(term, count))),
  );
  expect(listMatchedTerms(one, { index: [3, 2, 1, 0], value: [9, 2, 6, 1] }, 0)).toEqual([1, 0, 2]);
});
