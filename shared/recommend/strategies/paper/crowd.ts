import type { SparseMatrix } from '../../../core/sparse-matrix.ts';
import type { SparseVector } from '../../../core/sparse-vector.ts';
import { memoise } from '../../../core/memoise.ts';
import { computeCosines } from '../../../core/cosine.ts';
import type { Shortlist } from '../../query/shortlist.ts';
import type { TagCounts } from './counts.ts';
import type { Recipe } from './name.ts';
import { crowdWeighting, weighProfile } from './weighting.ts';

// The crowd's profile has every tag of the target, and is the same for everybody. So it is weighed and ranked once.

const memoiseProfile = (scheme: Recipe['scheme']): ((crowd: TagCounts) => SparseVector) =>
  memoise((crowd) =>
    weighProfile(
      crowd.users.map((_, tag) => tag),
      crowdWeighting(crowd, scheme),
    ),
  );

export const weighCrowd = { tf: memoiseProfile('tf'), tfidf: memoiseProfile('tfidf') };

const cosines = new WeakMap<SparseVector, Float64Array>();

/** `offerCosines`, for a profile that is asked about again and again. */
export function offerCrowdCosines(postings: SparseMatrix, profile: SparseVector, shortlist: Shortlist): void {
  if (!cosines.has(profile)) cosines.set(profile, computeCosines(postings, profile));
  const scores = cosines.get(profile)!;
  for (let item = 0; item < scores.length; item++)
    if (scores[item] > shortlist.floor) shortlist.offer(item, scores[item]);
}
