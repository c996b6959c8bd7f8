import { expect, test } from 'vitest';
import { estimateMean, pairedTest, computePercentiles } from '../../shared/core/statistics.ts';

// The extra hours of sleep in Student (1908), with the figures that R's t.test gives.
const first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2];
const second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];

test("a paired t-test and an interval match the published figures for Student's data", () => {
  expect(pairedTest(first, second)).toBeCloseTo(0.002833, 6);
  const { mean, low, high } = estimateMean(second.map((hours, i) => hours - first[i]));
  expect([mean, low, high].map((value) => value.toFixed(4))).toEqual(['1.5800', '0.7001', '2.4599']);
});

test('differences that do not vary give 1 when they are none, and otherwise 0', () => {
  expect(pairedTest(first, first)).toBe(1);
  expect(pairedTest([1, 2], [0, 1])).toBe(0);
});

test('percentiles go by nearest rank', () => {
  const percentiles = computePercentiles([40, 10, 30, 20]);
  expect([0, 25, 26, 50, 100].map((p) => percentiles[p])).toEqual([10, 10, 20, 20, 40]);
});
