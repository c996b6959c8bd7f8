import jStat from 'jstat';

/** A mean with its 95% confidence interval. */
export interface Estimate {
  mean: number;
  low: number;
  high: number;
}

export function computeMean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function computeStandardError(values: readonly number[]): number {
  const mean = computeMean(values);
  return Math.sqrt(computeMean(values.map((value) => (value - mean) ** 2)) / (values.length - 1));
}

/** The interval is from Student's t distribution, and needs two values or more. */
export function estimateMean(values: readonly number[]): Estimate {
  const mean = computeMean(values);
  const margin = jStat.studentt.inv(0.975, values.length - 1) * computeStandardError(values);
  return { mean, low: mean - margin, high: mean + margin };
}

/** The p-value of a paired, two-tailed t-test. Lists that are the same give 1. */
export function pairedTest(a: readonly number[], b: readonly number[]): number {
  const differences = a.map((value, i) => value - b[i]);
  const t = Math.abs(computeMean(differences)) / computeStandardError(differences);
  if (Number.isNaN(t)) return 1;
  return t === Infinity ? 0 : 2 * jStat.studentt.cdf(-t, differences.length - 1);
}

/** The value at each percentile from 0 to 100, by nearest rank. */
export function computePercentiles(values: readonly number[]): number[] {
  const sorted = Float64Array.from(values).sort();
  return Array.from({ length: 101 }, (_, p) => sorted[Math.max(0, Math.ceil((p * sorted.length) / 100) - 1)]);
}
