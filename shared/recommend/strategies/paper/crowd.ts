import type { SparseMatrix } from '../../../core/sparse-matrix.ts';
import { computeCosines } from '../../../core/cosine.ts';
import type { Shortlist } from '../../query/shortlist.ts';
import type { TagCounts } from './counts.ts';
import type { Recipe } from './name.ts';
import { crowdWeighting, normalised, type Weights } from './weighting.ts';

// The crowd's profile has every tag of the target, and is the same for everybody. So it is weighed and ranked once.

const profiles = { tf: new WeakMap<TagCounts, Weights>(), tfidf: new WeakMap<TagCounts, Weights>() };
const cosines = new WeakMap<Weights, Float64Array>();

export function weighCrowd(crowd: TagCounts, scheme: Recipe['scheme']): Weights {
  if (!profiles[scheme].has(crowd)) {
    const tags = crowd.users.map((_, tag) => tag);
    profiles[scheme].set(crowd, normalised(tags, crowdWeighting(crowd, scheme)));
  }
  return profiles[scheme].get(crowd)!;
}

/** `offerCosines`, for a profile that is asked about again and again. */
export function offerCrowdCosines(postings: SparseMatrix, profile: Weights, shortlist: Shortlist): void {
  if (!cosines.has(profile)) cosines.set(profile, computeCosines(postings, profile));
  const scores = cosines.get(profile)!;
  for (let item = 0; item < scores.length; item++)
    if (scores[item] > shortlist.floor) shortlist.offer(item, scores[item]);
}
