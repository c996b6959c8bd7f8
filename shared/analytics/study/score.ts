import { Problem } from '../../core/problem.ts';
import { computeMean, pairedTest } from '../../core/statistics.ts';
import type { StudyKey } from './pairs.ts';

/** One person's answers for one pair, each from 1 to 5. */
export interface Rating {
  pair: string;
  relevance: number;
  relatedness: number;
}

export type Question = 'relevance' | 'relatedness';

export interface Answers {
  /** The share of the ratings at 5, 4, 3, 2 and 1. */
  shares: number[];
  /** The share at 4 or 5. */
  positive: number;
  mean: number;
}

export interface StrategyScore extends Record<Question, Answers> {
  strategy: string;
  ratings: number;
  /** Pearson's, between the two questions; null when either always has the same answer. */
  correlation: number | null;
  relevantUnrelated: number;
  relatedIrrelevant: number;
}

export interface StudyScore {
  strategies: StrategyScore[];
  /** How many documents have ratings for both strategies. */
  documents: number;
  /** Of a paired, two-tailed t-test over those documents' mean ratings; null with fewer than two. */
  p: Record<Question, number> | null;
}

export const SCALE = [5, 4, 3, 2, 1];

/** Table 6 and section 7.4 of Kawase et al. */
export function scoreStudy({ strategies, trials }: StudyKey, ratings: readonly Rating[]): StudyScore {
  const byPair = Map.groupBy(ratings, ({ pair }) => pair);
  const byTrial = trials.map(({ pairs }) => pairs.map((pair) => byPair.get(pair) ?? []));
  const complete = byTrial.filter((sides) => sides.every((side) => side.length));
  const test = (question: Question): number => {
    const averageRatings = (s: number): number[] => complete.map((sides) => computeMean(answersTo(question, sides[s])));
    return pairedTest(averageRatings(0), averageRatings(1));
  };
  return {
    strategies: strategies.map((strategy, s) =>
      scoreStrategy(
        strategy,
        byTrial.flatMap((sides) => sides[s]),
      ),
    ),
    documents: complete.length,
    p: complete.length > 1 ? { relevance: test('relevance'), relatedness: test('relatedness') } : null,
  };
}

const answersTo = (question: Question, ratings: readonly Rating[]): number[] => ratings.map((each) => each[question]);

function scoreStrategy(strategy: string, ratings: readonly Rating[]): StrategyScore {
  if (!ratings.length) throw new Problem(422, `Nobody has rated a pair of ${strategy} yet.`);
  const measureShare = (holds: (rating: Rating) => boolean): number => ratings.filter(holds).length / ratings.length;
  const collectAnswers = (question: Question): Answers => ({
    shares: SCALE.map((level) => measureShare((rating) => rating[question] === level)),
    positive: measureShare((rating) => rating[question] > 3),
    mean: computeMean(answersTo(question, ratings)),
  });
  return {
    strategy,
    ratings: ratings.length,
    relevance: collectAnswers('relevance'),
    relatedness: collectAnswers('relatedness'),
    correlation: correlate(answersTo('relevance', ratings), answersTo('relatedness', ratings)),
    relevantUnrelated: measureShare(({ relevance, relatedness }) => relevance > 3 && relatedness < 3),
    relatedIrrelevant: measureShare(({ relevance, relatedness }) => relevance < 3 && relatedness > 3),
  };
}

function correlate(a: readonly number[], b: readonly number[]): number | null {
  const computeCovariance = (x: readonly number[], y: readonly number[]): number =>
    computeMean(x.map((value, i) => value * y[i])) - computeMean(x) * computeMean(y);
  const spread = Math.sqrt(computeCovariance(a, a) * computeCovariance(b, b));
  return spread ? computeCovariance(a, b) / spread : null;
}
