import type { Estimate } from '../../core/statistics.ts';
import type { Metric } from './metrics.ts';
import type { EvaluatedKind, EvaluateParams } from './params.ts';

/** The significance level of Abel et al., section 4.1. */
export const ALPHA = 0.01;
/** The metric that picks the winner. */
export const DECIDING_METRIC: Metric = 'ndcg10';

/** A metric's mean and confidence interval, with the p-values of paired t-tests. */
export interface Figure extends Estimate {
  pBaseline: number;
  pWinner: number;
}

export interface StrategyFigures {
  strategy: string;
  metrics: Record<Metric, Figure>;
  /** The share of the target's items that are in somebody's top 10. */
  coverage: number;
}

export interface Comparison {
  kind: EvaluatedKind;
  /** How many of their first resources people kept in the target. */
  keep: number;
  people: number;
  winner: string;
  /** The baseline first. */
  strategies: StrategyFigures[];
}

export interface Evaluation {
  params: Required<EvaluateParams>;
  /** SHA-256 of the activity and the catalogue. */
  dataHash: string;
  /** How many people are in both the target and a foreign system. */
  peopleInBoth: number;
  baseline: string;
  /** How many association rules from each foreign system reach the support, in all of the data. */
  rules: { system: string; support: number; count: number }[];
  comparisons: Comparison[];
  /** What could not be measured, and why. */
  notes: string[];
}

export function findFigures({ strategies }: Comparison, name: string): StrategyFigures {
  return strategies.find(({ strategy }) => strategy === name)!;
}

/** Whether a strategy gives everybody the same list. */
export function isImpersonal(strategy: string): boolean {
  return strategy === 'popular' || /^crowd:\w+@crowd/.test(strategy);
}
