import { raiseTo } from '../../core/sparse-vector.ts';
import type { Strategy } from '../query/strategy.ts';
import { computeSimilarities } from '../signals/neighbourhoods.ts';
import { loadSignals } from '../signals/signals.ts';
import { findSimilarTags } from '../signals/tag-profiles.ts';

/** Ranks the target's users by a weighted mean of their cosines with the user. */
export const similarUsers: Strategy = async (model, query, shortlist) => {
  const signals = await loadSignals(model, query);
  // A text has no tags but those that are worded like it.
  const tags = signals.tags.index.length ? signals.tags : raiseTo(4, findSimilarTags(signals));
  const { index, value } = computeSimilarities({ ...signals, tags });
  index.forEach((user, i) => user !== signals.user && shortlist.offer(user, value[i]));
  // What two users share may be in a private system, so it is never named.
  return () => [{ kind: 'neighbours', text: 'has similar interests' }];
};
