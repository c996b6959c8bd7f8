import { dotRow, mapValues, normaliseMax, withDense } from '../../core/sparse-vector.ts';
import { sizeOf } from '../../core/strings.ts';
import { expandTags, matchResources } from '../signals/tag-profiles.ts';
import { isPruned } from '../signals/tfidf-index.ts';
import { type CandidateSource, selectBest } from './source.ts';

/** The resources whose tags match the user's. */
export const tagMatches: CandidateSource = {
  name: 'tag-matches',
  kind: 'resources',
  prior: 0.2,

  // Many resources match about equally well, so popularity chooses among them.
  compute: ({ signals, userCounts }) =>
    mapValues(
      normaliseMax(matchResources(signals)),
      (match, resource) => match * match * Math.sqrt(1 + Math.sqrt(userCounts[resource])),
    ),

  // A filter may be so narrow, or a page so deep, that the pruned postings run out. Then every resource is scored.
  search(context, found) {
    const { signals, ids, size, selection } = context;
    const query = expandTags(signals);
    if (found >= size || !isPruned(signals.indexes.resourcesByTag, query)) return [];
    return withDense(query, signals.size, (dense) =>
      selectBest(context, (offer) => {
        const match = (item: number): void => offer(item, dotRow(signals.indexes.resourceTags, item, dense));
        if (selection.candidates) selection.candidates.forEach(match);
        else for (let item = 0; item < sizeOf(ids); item++) match(item);
      }),
    );
  },
};
