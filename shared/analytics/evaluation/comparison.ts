import { estimateMean, computeMean, pairedTest } from '../../core/statistics.ts';
import { byMetric } from './metrics.ts';
import { type Comparison, DECIDING_METRIC } from './result.ts';
import { getMetric, type Scores } from './scores.ts';

/** Compares the strategies, of which the first is the baseline, over the scores of one kind and `keep`. */
export function compare(scores: readonly Scores[], items: Set<number>): Comparison {
  const strategies = scores[0].runs.map(({ strategy }) => strategy);
  const values = strategies.map((_, run) =>
    byMetric((metric) => scores.flatMap(({ users, runs }) => users.map((_, row) => getMetric(runs[run], row, metric)))),
  );
  const means = values.map((run) => computeMean(run[DECIDING_METRIC]));
  const winner = means.indexOf(Math.max(...means));
  return {
    kind: scores[0].kind,
    keep: scores[0].keep,
    people: values[0].mrr.length,
    winner: strategies[winner],
    strategies: strategies.map((strategy, run) => ({
      strategy,
      metrics: byMetric((metric) => {
        const { mean, low, high } = estimateMean(values[run][metric]);
        const [pBaseline, pWinner] = [0, winner].map((other) => pairedTest(values[run][metric], values[other][metric]));
        return { mean, low: Math.max(0, low), high: Math.min(1, high), pBaseline, pWinner };
      }),
      coverage: items.intersection(new Set(scores.flatMap(({ runs }) => [...runs[run].shown]))).size / items.size,
    })),
  };
}
