/** The length of the rankings that are scored. */
export const DEPTH = 100;

/** Each metric's name in results, and in print. */
export const METRICS = {
  mrr: 'MRR',
  s1: 'S@1',
  s10: 'S@10',
  p5: 'P@5',
  p10: 'P@10',
  p20: 'P@20',
  ndcg10: 'nDCG@10',
  recall: `Recall@${DEPTH}`,
} as const;

export type Metric = keyof typeof METRICS;
export const METRIC_NAMES = Object.keys(METRICS) as Metric[];

export function byMetric<T>(compute: (metric: Metric, position: number) => T): Record<Metric, T> {
  return Object.fromEntries(METRIC_NAMES.map((metric, i) => [metric, compute(metric, i)])) as Record<Metric, T>;
}

/** Scores a ranking against the held-out items, of which there is at least one. */
export function scoreRanking<T>(ranking: readonly T[], relevant: ReadonlySet<T>): Record<Metric, number> {
  const ranks = ranking.flatMap((item, i) => (relevant.has(item) ? [i + 1] : []));
  const within = (k: number): number[] => ranks.filter((rank) => rank <= k);
  const gain = (found: number[]): number => found.reduce((sum, rank) => sum + 1 / Math.log2(rank + 1), 0);
  const ideal = Array.from({ length: Math.min(10, relevant.size) }, (_, i) => i + 1);
  return {
    mrr: ranks.length && 1 / ranks[0],
    s1: within(1).length,
    s10: Math.sign(within(10).length),
    p5: within(5).length / 5,
    p10: within(10).length / 10,
    p20: within(20).length / 20,
    ndcg10: gain(within(10)) / gain(ideal),
    recall: ranks.length / relevant.size,
  };
}
