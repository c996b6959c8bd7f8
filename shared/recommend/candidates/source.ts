import type { SparseVector } from '../../core/sparse-vector.ts';
import { TopK } from '../../core/top-k.ts';
import type { Artifact } from '../../model/model.ts';
import { type RankingContext, identify, isNew } from '../signals/context.ts';
import type { RankedKind } from '../signals/item-stats.ts';

/** Proposes items for the ranker to score. */
export interface CandidateSource {
  name: string;
  /** The only kind of item that it proposes. */
  kind?: RankedKind;
  /** The artifacts that it reads besides its context. Builds store them. */
  needs?: Artifact<unknown>[];
  /** The weight of its scores in the first stage, which sums those of all sources and keeps the best items. */
  prior?: number;
  /** Cheap scores, of about 1 for the best item. They must not depend on the request's selection or size. */
  compute?(context: RankingContext): SparseVector | Promise<SparseVector>;
  /** Items that join the pool whatever their scores. Nor may these depend on the selection or size. */
  reserve?(context: RankingContext): readonly number[];
  /** More items that the selection admits, given how many of the first stage's it admitted. */
  search?(context: RankingContext, found: number): readonly number[] | Promise<readonly number[]>;
}

/** The best of the items that `visit` offers, as many as the request wants, among those that it admits. */
export function selectBest(
  context: RankingContext,
  visit: (offer: (item: number, score: number) => void) => void,
): number[] {
  const { factor, factorOfNew, maxFactor } = context.selection;
  const top = new TopK(context.size);
  visit((item, score) => {
    if (score * maxFactor <= top.floor) return;
    const selected = score * (isNew(context, item) ? factorOfNew(identify(context, item).id) : factor(item));
    if (selected) top.offer(item, selected);
  });
  return top.ranked().map(({ item }) => item);
}
