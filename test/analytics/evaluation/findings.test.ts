import { expect, test } from 'vitest';
import { describeColdStart, listHeadlines, describeWarming } from '../../../shared/analytics/evaluation/findings.ts';

/** From each strategy's nDCG@10. */
function comparisonOf(scores, { pWinner = 0, keep = 0 } = {}) {
  const strategies = Object.entries(scores).map(([strategy, mean]) => ({
    strategy,
    metrics: { ndcg10: { mean, pWinner } },
  }));
  const winner = Object.keys(scores).find((name) => scores[name] === Math.max(...Object.values(scores)));
  return { kind: 'tags', keep, winner, strategies };
}

test.each([
  [{ 'crowd:tf@crowd': 0.1, popular: 0.2, auto: 0.3 }, 0.009, /auto is best.* 0.200 for popular.*is significant/],
  [{ 'crowd:tf@crowd': 0.1, auto: 0.3 }, 0.011, /auto is best.*could be chance/],
  [{ 'crowd:tf@crowd': 0.1, popular: 0.4, auto: 0.3 }, 1, /popular is best.*no personal strategy here beats it/],
  [{ 'crowd:tf@crowd': 0, auto: 0 }, 1, /too thin/],
])('the finding for %o at p = %d is %s', (scores, pWinner, finding) => {
  expect(describeColdStart(comparisonOf(scores, { pWinner }))).toMatch(finding);
});

test('a headline names no winner when nothing was found', () => {
  expect(listHeadlines(comparisonOf({ popular: 0, auto: 0 }))).toEqual([]);
  expect(listHeadlines(comparisonOf({ popular: 0.25, auto: 0.5 })).map(({ value }) => value)).toEqual([
    'auto',
    '0.500',
  ]);
});

test('the warming curve says who leads where', () => {
  const points = [0, 1, 5, 20].map((keep) => comparisonOf({ popular: 0.1, auto: keep / 20 }, { keep }));
  expect(describeWarming(points)[0]).toContain('popular leads at 1; auto leads at 5 and 20');
});
