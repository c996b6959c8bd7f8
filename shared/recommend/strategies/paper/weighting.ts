import type { SparseVector } from '../../../core/sparse-vector.ts';
import type { Model } from '../../../model/model.ts';
import { isPublic, MIN_PEOPLE } from '../../../model/support.ts';
import { type TagCounts, tagCountsArtifact } from './counts.ts';
import type { Recipe } from './name.ts';
import type { CountedTags } from './personomies.ts';

// Equation 2 divides every count by the same total, which normalising the profile does as well.

export type Weighting = (tag: number) => number;

/** The factor of equation 3. A tag with fewer users than `least` counts as used by one. */
function idf({ taggers, users }: TagCounts, tag: number, guests = 0, least = 1): number {
  return Math.log(Math.max(1, taggers + guests) / (users[tag] >= least ? users[tag] : 1));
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
  personomies.forEach(({ counts, folksonomy, isGuest }, i) => {
    const least = isPublic(model.systems, folksonomy) ? 1 : MIN_PEOPLE;
    for (const [tag, count] of counts) {
      weights.set(tag, (weights.get(tag) ?? 0) + count * (totals[i] ? idf(totals[i], tag, Number(isGuest), least) : 1));
    }
  });
  return (tag) => weights.get(tag) ?? 0;
}

/** The profile of some tags, whose weights sum to 1. Those that weigh nothing are left out. */
export function weighProfile(tags: Uint32Array, weighting: Weighting): SparseVector {
  const [index, value] = [new Uint32Array(tags.length), new Float64Array(tags.length)];
  let [size, total] = [0, 0];
  for (let i = 0; i < tags.length; i++) {
    const weight = weighting(tags[i]);
    if (!(weight > 0)) continue;
    index[size] = tags[i];
    total += value[size++] = weight;
  }
  // In place, since an evaluation weighs the crowd's whole vocabulary again for each user.
  for (let i = 0; i < size; i++) value[i] /= total;
  return { index: index.subarray(0, size), value: value.subarray(0, size) };
}
