import { computeMean } from '../../core/statistics.ts';
import type { TopicComparison, Impact } from './result.ts';

/** One population's fingerprints over one list of topics. */
export interface TopicTally {
  fingerprints: number;
  /** By topic. */
  sums: number[];
  impact?: Impact;
}

/** Section 5.2 of Kawase et al.: summed fingerprints, scaled by the largest topic. */
function measureCoverage(sums: readonly number[]): number[] {
  const largest = sums.reduce((a, b) => Math.max(a, b), 0);
  return sums.map((sum) => sum / largest);
}

/** Compares the populations' tallies on the `limit` most covered topics. */
export function compareCoverage(
  topics: readonly string[],
  tallies: readonly TopicTally[],
  limit: number,
): TopicComparison {
  const found = tallies
    .map((tally, population) => ({ ...tally, population, coverage: measureCoverage(tally.sums) }))
    .filter(({ fingerprints }) => fingerprints > 0);
  const mean = topics.map((_, topic) => computeMean(found.map(({ coverage }) => coverage[topic])));
  const order = [...mean.keys()].sort((a, b) => mean[b] - mean[a]).slice(0, limit);
  const ordered = <T>(byTopic: readonly T[]): T[] => order.map((topic) => byTopic[topic]);
  return {
    topics: ordered(topics),
    figures: found.map(({ population, fingerprints, coverage, impact }) => ({
      population,
      fingerprints,
      coverage: ordered(coverage),
      variation: ordered(coverage.map((value, topic) => value - mean[topic])),
      impact: impact && { ...impact, topics: ordered(impact.topics) },
    })),
  };
}
