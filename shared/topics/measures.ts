import type { Fingerprint } from '../fingerprints/fingerprint.ts';
import { estimateOf, meanOf } from '../statistics/estimate.ts';
import type { Impact } from './result.ts';

/** An interval needs this many outcomes. */
export const MIN_OUTCOMES = 3;

/** Section 5.2 of Kawase et al.: summed fingerprints, scaled by the largest topic. */
export function coverageOf(sums: readonly number[]): number[] {
  const largest = sums.reduce((a, b) => Math.max(a, b), 0);
  return sums.map((sum) => sum / largest);
}

/** Each topic's mean over several coverages, from which variation is measured. */
export function meanCoverageOf(coverages: readonly number[][]): number[] {
  return (coverages[0] ?? []).map((_, topic) => meanOf(coverages.map((coverage) => coverage[topic])));
}

/**
 * Equation 3 of Kawase et al.: ω(t) = Σ θ(m, t) · (γ(m) − mean γ). Taking the mean off θ too leaves the sum as it is,
 * and makes it one of nearly independent terms, whose spread gives the interval. There is no impact when the outcomes
 * are too few or all the same.
 */
export function impactOf(fingerprints: readonly Fingerprint[], outcomes: readonly number[]): Impact | undefined {
  if (outcomes.length < MIN_OUTCOMES || outcomes.every((outcome) => outcome === outcomes[0])) return undefined;
  const meanOutcome = meanOf(outcomes);
  const estimates = Array.from(fingerprints[0], (_, topic) => {
    const weights = fingerprints.map((fingerprint) => fingerprint[topic]);
    const meanWeight = meanOf(weights);
    return estimateOf(weights.map((weight, m) => (weight - meanWeight) * (outcomes[m] - meanOutcome)));
  });
  const total = estimates.reduce((sum, { mean }) => sum + Math.abs(mean), 0) || 1;
  return {
    outcomes: outcomes.length,
    meanOutcome,
    omega: estimates.map(({ mean }) => mean * outcomes.length),
    shares: estimates.map(({ mean, low, high }) => ({ mean: mean / total, low: low / total, high: high / total })),
  };
}
