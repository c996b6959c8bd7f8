import { rowSize } from '../../core/sparse-matrix.ts';
import { ifAvailable } from '../../model/model.ts';
import type { Candidates } from '../candidates/retrieve.ts';
import type { Reason } from '../query/strategy.ts';
import { matchContent } from '../signals/content.ts';
import { type RankingContext, identify, isNew } from '../signals/context.ts';

/** A content score of 1 gives about this share of the mean probability of the user's top ten. */
const COLD_SHARE = 0.7;

export interface ColdItems {
  has: (item: number) => boolean;
  score: (item: number) => number;
  explain: (item: number) => Reason[];
}

/**
 * Scores by content alone what no ranker is trained for: resources with neither users nor tags, those newer than the
 * model, and every resource when the first stage found none. `probabilities` are the ranker's, by candidate.
 */
export async function scoreColdItems(
  context: RankingContext,
  { items, pool, isPersonalised }: Candidates,
  probabilities: number[],
): Promise<ColdItems> {
  const { kind, userCounts, signals } = context;
  const match = await ifAvailable(() => matchContent(context));
  const isUnknown = (item: number): boolean =>
    isNew(context, item) || !(userCounts[item] || rowSize(signals.indexes.resourceTags, item));
  const has = (item: number): boolean => kind === 'resources' && (!isPersonalised || isUnknown(item));
  const topTen = probabilities
    .filter((_, row) => row < pool && !has(items[row]))
    .sort((a, b) => b - a)
    .slice(0, 10);
  const scale = topTen.length ? (COLD_SHARE * topTen.reduce((a, b) => a + b)) / topTen.length : 1;
  return {
    has,
    score(item) {
      const odds = scale * (match?.score(identify(context, item)) ?? 0);
      return odds / (1 + odds);
    },
    explain: (item) => match?.explain(identify(context, item)) ?? [],
  };
}
