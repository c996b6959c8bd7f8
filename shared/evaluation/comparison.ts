import { estimateOf, meanOf, pairedTest } from '../statistics/estimate.ts';
import { byMetric, type Metric, METRIC_NAMES } from './metrics.ts';
import type { EvaluatedKind } from './params.ts';
import { type Comparison, DECIDING_METRIC } from './result.ts';

/** One task's scores for one kind. */
export interface Scores {
  kind: EvaluatedKind;
  keep: number;
  /** Those who had something to find. */
  users: number[];
  /** By strategy. */
  runs: {
    /** User by metric. */
    values: Float64Array;
    /** The items that were in somebody's top 10. */
    shown: Int32Array;
  }[];
}

export function valueAt({ runs }: Scores, run: number, row: number, metric: Metric): number {
  return runs[run].values[row * METRIC_NAMES.length + METRIC_NAMES.indexOf(metric)];
}

/** Compares the strategies, of which the first is the baseline, over the scores of one kind and `keep`. */
export function compare(strategies: readonly string[], scores: readonly Scores[], items: Set<number>): Comparison {
  const values = strategies.map((_, run) =>
    byMetric((metric) => scores.flatMap((part) => part.users.map((_, row) => valueAt(part, run, row, metric)))),
  );
  const means = values.map((run) => meanOf(run[DECIDING_METRIC]));
  const winner = means.indexOf(Math.max(...means));
  return {
    kind: scores[0].kind,
    keep: scores[0].keep,
    people: values[0].mrr.length,
    winner: strategies[winner],
    strategies: strategies.map((strategy, run) => ({
      strategy,
      metrics: byMetric((metric) => {
        const { mean, low, high } = estimateOf(values[run][metric]);
        const [pBaseline, pWinner] = [0, winner].map((other) => pairedTest(values[run][metric], values[other][metric]));
        return { mean, low: Math.max(0, low), high: Math.min(1, high), pBaseline, pWinner };
      }),
      coverage: items.intersection(new Set(scores.flatMap(({ runs }) => [...runs[run].shown]))).size / items.size,
    })),
  };
}
