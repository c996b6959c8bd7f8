import { expect, test } from 'vitest';
import { blind } from '../../shared/analytics/study/pairs.ts';
import { scoreStudy } from '../../shared/analytics/study/score.ts';

const STRATEGIES = ['fingerprint', 'text'];
const item = (id) => ({ id, title: `Title ${id}` });
const trial = (document, ...suggestions) => ({ document: item(document), suggestions: suggestions.map(item) });

test('the sheet is shuffled, and only the key tells the strategies apart', () => {
  const trials = Array.from({ length: 50 }, (_, i) => trial(`d${i}`, `a${i}`, `b${i}`));
  const { sheet, key } = blind(STRATEGIES, trials, 1);
  const placeOf = (pair) => sheet.findIndex(([label]) => label === pair);
  const ahead = key.trials.filter(({ pairs }) => placeOf(pairs[0]) < placeOf(pairs[1])).length;
  expect(Math.abs(ahead - 25)).toBeLessThan(12);
  expect(key.trials[7].pairs.map((pair) => sheet[placeOf(pair)].slice(1))).toEqual([
    ['Title d7', '', 'Title a7', '', '', ''],
    ['Title d7', '', 'Title b7', '', '', ''],
  ]);
  expect(blind(STRATEGIES, trials, 2).sheet).not.toEqual(sheet);
});

const { sheet, key } = blind(STRATEGIES, [trial('x', 'a', 'b'), trial('y', 'c', 'd'), trial('z', 'e', 'e')], 1);
const rate = (document, strategy, relevance, relatedness) => ({
  pair: key.trials[document].pairs[strategy],
  relevance,
  relatedness,
});

test('a suggestion of both strategies is rated once', () => expect(sheet).toHaveLength(1 + 5));

test('made-up ratings give the shares by hand, and the correlation and p-value of SciPy', () => {
  const ratings = [rate(0, 0, 5, 4), rate(0, 0, 4, 2), rate(1, 0, 4, 5), rate(2, 0, 3, 3)];
  const score = scoreStudy(key, [...ratings, rate(0, 1, 2, 4), rate(1, 1, 3, 3)]);
  expect(score).toMatchObject({ documents: 3, p: { relevance: expect.closeTo(0.2495, 4) } });
  expect(score.strategies).toMatchObject([
    {
      ratings: 4,
      relevance: { shares: [0.25, 0.5, 0.25, 0, 0], positive: 0.75, mean: 4 },
      correlation: expect.closeTo(0.3162, 4),
      relevantUnrelated: 0.25,
      relatedIrrelevant: 0,
    },
    { ratings: 3, relevance: { positive: 0 }, relatedIrrelevant: 1 / 3 },
  ]);
});

test('nothing is reported that the ratings cannot bear', () => {
  expect(() => scoreStudy(key, [rate(0, 0, 5, 5)])).toThrow('Nobody has rated a pair of text');
  expect(scoreStudy(key, [rate(2, 0, 5, 5)])).toMatchObject({ p: null, strategies: [{ correlation: null }, {}] });
});
