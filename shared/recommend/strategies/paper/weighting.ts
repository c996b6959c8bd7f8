import { mapValues, normaliseL1, type SparseVector, toVector } from '../../../core/sparse-vector.ts';
import type { Model } from '../../../model/model.ts';
import { type TagCounts, tagCountsArtifact } from './counts.ts';
import type { Recipe } from './name.ts';
import type { CountedTags } from './personomies.ts';

// Equation 2 divides every count by the same total, which normalising the profile does as well.

export type Weighting = (tag: number) => number;

/** The factor of equation 3. A tag that nobody has used yet counts as used by one. */
function idf({ taggers, users }: TagCounts, tag: number, guests = 0): number {
  return Math.log(Math.max(1, taggers + guests) / (users[tag] || 1));
}

export function crowdWeighting(crowd: TagCounts, scheme: Recipe['scheme']): Weighting {
  return (tag) => (crowd.assignments[tag] ?? 0) * (scheme === 'tf' ? 1 : idf(crowd, tag));
}

/** Adds up several personomies, each with the IDF of its own folksonomy. A guest counts as one more of its users. */
export async function personalWeighting(
  model: Model,
  personomies: readonly CountedTags[],
  scheme: Recipe['scheme'],
): Promise<Weighting> {
  const totals = await Promise.all(
    personomies.map(async ({ folksonomy }) =>
      scheme === 'tf' ? undefined : model.artifact(tagCountsArtifact, folksonomy),
    ),
  );
  const weights = new Map<number, number>();
  personomies.forEach(({ counts, isGuest }, i) => {
    for (const [tag, count] of counts) {
      weights.set(tag, (weights.get(tag) ?? 0) + count * (totals[i] ? idf(totals[i], tag, Number(isGuest)) : 1));
    }
  });
  return (tag) => weights.get(tag) ?? 0;
}

/** The profile of some tags, whose weights sum to 1. Those that weigh nothing are left out. */
export function weighProfile(tags: Uint32Array, weighting: Weighting): SparseVector {
  return normaliseL1(mapValues(toVector(tags), (_, tag) => weighting(tag)));
}
