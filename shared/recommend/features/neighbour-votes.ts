import { memoise } from '../../core/memoise.ts';
import { raiseTo, type SparseVector, toVector, withDense } from '../../core/sparse-vector.ts';
import type { Candidates } from '../candidates/retrieve.ts';
import type { RankingContext } from '../signals/context.ts';
import { readLog } from '../signals/item-stats.ts';
import { findNearestUsers, findNeighbours, findSecondHopUsers } from '../signals/neighbourhoods.ts';
import type { Signals } from '../signals/signals.ts';
import { type Feature, scaleToPool } from './feature.ts';
import { type ReasonKind, SHARED_RESOURCES, SIMILAR_USERS } from './reasons.ts';

interface Neighbourhood {
  name: string;
  prior: number;
  reason?: ReasonKind;
  /** Only users who are in another public system too can belong to it. */
  isForeign?: boolean;
  find: (signals: Signals) => SparseVector;
}

export const [nearestVotes, nearestShare] = poll({ name: 'nearest', prior: 1, find: findNearestUsers });

export const [secondHopVotes, secondHopShare] = poll({ name: 'second-hop', prior: 0.3, find: findSecondHopUsers });

export const [foreignTagVotes, foreignTagShare] = poll({
  name: 'foreign-tag',
  prior: 0.3,
  isForeign: true,
  find: (signals) => raiseTo(2, findNeighbours(signals).foreignTags),
});

export const [foreignResourceVotes, foreignResourceShare] = poll({
  name: 'foreign-resource',
  prior: 1.5,
  isForeign: true,
  find: (signals) => findNeighbours(signals).foreignResources,
});

export const [tagVotes, tagShare] = poll({
  name: 'tag',
  prior: 0.5,
  find: (signals) => raiseTo(2, findNeighbours(signals).tags),
});

export const [resourceVotes, resourceShare] = poll({
  name: 'resource',
  prior: 1.5,
  reason: SHARED_RESOURCES,
  find: (signals) => raiseTo(2, findNeighbours(signals).resources),
});

/** User-based kNN. Two features: a neighbourhood's votes for an item, and those as a share of the item's users. */
function poll({ name, prior, reason = SIMILAR_USERS, isForeign, find }: Neighbourhood): [Feature, Feature] {
  const tally = memoise((context: RankingContext) =>
    memoise(({ items }: Candidates) => countVotes(context, find(context.signals), items)),
  );
  const countVoters = ({ stats, userCounts }: RankingContext, item: number): number =>
    isForeign ? Math.exp(readLog(stats.linkedUsers, item)) : 1 + (userCounts[item] ?? 0);
  return [
    {
      name: `${name}-votes`,
      prior,
      reason,
      compute: (context, candidates) => scaleToPool(tally(context)(candidates), candidates),
    },
    {
      name: `${name}-share`,
      prior: 0,
      reason,
      compute(context, candidates) {
        const shares = tally(context)(candidates).map((votes, i) => votes / countVoters(context, candidates.items[i]));
        return scaleToPool(shares, candidates);
      },
    },
  ];
}

/** For each item: the summed weights of the neighbours who have it. */
function countVotes(
  { signals, userItems: { start, index } }: RankingContext,
  users: SparseVector,
  items: number[],
): number[] {
  const ranks = toVector(
    items,
    items.map((_, i) => i + 1),
  );
  const votes = items.map(() => 0);
  withDense(ranks, signals.size, (rankByItem) => {
    for (let n = 0; n < users.index.length; n++) {
      const [user, weight] = [users.index[n], users.value[n]];
      for (let i = start[user], end = start[user + 1]; i < end; i++) {
        const rank = rankByItem[index[i]];
        if (rank) votes[rank - 1] += weight;
      }
    }
  });
  return votes;
}
