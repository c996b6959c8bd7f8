import jStat from 'jstat';
import type { Fingerprint } from '../../knowledge/fingerprints/fingerprint.ts';
import type { Impact } from './result.ts';

/** An interval needs this many outcomes. */
export const MIN_OUTCOMES = 3;
const ALPHA = 0.05;

/**
 * Equation 3 of Kawase et al.: ω(t) = Σ θ(m, t) · (γ(m) − mean γ). Centring θ too leaves the sum unchanged, and
 * makes its terms nearly independent, so their variance gives a Student's t interval. Only raw moments are kept, so
 * memory does not grow with the members.
 */
export class ImpactTally {
  /** By topic: Σ θ^a · γ^b at 3a + b, for powers up to 2. */
  readonly #moments: Float64Array[];
  /** Outcomes are measured from the first, so that large ones lose no precision. */
  #origin?: number;

  constructor(topics: number) {
    this.#moments = Array.from({ length: topics }, () => new Float64Array(9));
  }

  add(fingerprint: Fingerprint, outcome: number): void {
    const gamma = outcome - (this.#origin ??= outcome);
    this.#moments.forEach((sums, topic) => {
      for (let at = 0, power = 1; at < 9; at += 3, power *= fingerprint[topic]) {
        sums[at] += power;
        sums[at + 1] += power * gamma;
        sums[at + 2] += power * gamma * gamma;
      }
    });
  }

  /** There is none when the outcomes are too few or all the same. */
  impact(least = 0): Impact | undefined {
    const [count = 0, sum, squares] = this.#moments[0] ?? [];
    if (count < Math.max(least, MIN_OUTCOMES) || !squares) return undefined;
    const mean = sum / count;
    const estimates = this.#moments.map((sums) => {
      const squared = (a: number): number => sums[3 * a + 2] - 2 * mean * sums[3 * a + 1] + mean ** 2 * sums[3 * a];
      const [omega, theta] = [sums[4] - mean * sums[3], sums[3] / count];
      const spread = squared(2) - 2 * theta * squared(1) + theta ** 2 * squared(0) - omega ** 2 / count;
      return { omega, error: Math.sqrt((Math.max(spread, 0) * count) / (count - 1)) };
    });
    const total = estimates.reduce((all, { omega }) => all + Math.abs(omega), 0);
    // Members who all have the same fingerprint leave nothing but rounding errors.
    if (total < 1e-6 * Math.sqrt(squares)) return undefined;
    // Bonferroni's correction: some of many topics would pass a test at ALPHA by chance.
    const [single, corrected] = [1, estimates.length].map((n) => jStat.studentt.inv(1 - ALPHA / 2 / n, count - 1));
    return {
      outcomes: count,
      meanOutcome: this.#origin! + mean,
      topics: estimates.map(({ omega, error }) => ({
        omega,
        share: omega / total,
        margin: (single * error) / total,
        significant: Math.abs(omega) > corrected * error,
      })),
    };
  }
}
