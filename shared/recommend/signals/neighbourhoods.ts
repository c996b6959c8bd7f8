import { memoise } from '../../core/memoise.ts';
import { multiply, normaliseL2, raiseTo, type SparseVector, sumVectors, takeTop } from '../../core/sparse-vector.ts';
import { sizeOf } from '../../core/strings.ts';
import type { Signals } from './signals.ts';
import { search } from './tfidf-index.ts';

// User-based k-nearest neighbours. A neighbourhood is a vector of the target's users, with the weight of each one's vote.

/** By what two users have in common. Shared resources say more than shared tags. */
const SIMILARITY_WEIGHTS = {
  foreignTags: 1 / 8,
  foreignResources: 3 / 8,
  tags: 1 / 8,
  resources: 3 / 8,
  impliedResources: 1 / 8,
};
export type UserSimilarity = keyof typeof SIMILARITY_WEIGHTS;

const NEIGHBOURS = 100;
/** How many resources stand for a guess at the user's activity in the target. */
const PREDICTED_RESOURCES = 40;

const computeCosines = memoise(
  ({
    indexes,
    tags,
    foreignResources,
    ownResources,
    impliedResources,
  }: Signals): Record<UserSimilarity, SparseVector> => ({
    foreignTags: search(indexes.foreign.usersByTag, tags),
    foreignResources: search(indexes.foreign.usersByResource, foreignResources),
    tags: search(indexes.usersByTag, tags),
    resources: search(indexes.usersByResource, ownResources),
    impliedResources: multiply(
      normaliseL2(takeTop(impliedResources, PREDICTED_RESOURCES)),
      indexes.usersByResource.postings,
    ),
  }),
);

function takeNeighbours({ user }: Signals, cosines: SparseVector): SparseVector {
  return takeTop(cosines, NEIGHBOURS, (other) => other !== user);
}

/** Users by the weighted sum of their cosines with the user. */
export function computeSimilarities(signals: Signals): SparseVector {
  const cosines = Object.values(computeCosines(signals));
  return sumVectors(sizeOf(signals.indexes.userResources), cosines, Object.values(SIMILARITY_WEIGHTS));
}

/** The neighbours by each similarity alone, with their cosines, the nearest first. */
export const findNeighbours = memoise((signals: Signals) => {
  const neighbours = Object.entries(computeCosines(signals)).map(([by, all]) => [by, takeNeighbours(signals, all)]);
  return Object.fromEntries(neighbours) as Record<UserSimilarity, SparseVector>;
});

/** The neighbours by all similarities together. */
export const findNearestUsers = memoise((signals: Signals) =>
  raiseTo(3, takeNeighbours(signals, computeSimilarities(signals))),
);

/** The resources that the nearest users have most. */
export const predictResources = memoise((signals: Signals) =>
  takeTop(multiply(findNearestUsers(signals), signals.indexes.userResources), PREDICTED_RESOURCES),
);

/** The users who have what the nearest users have. They need not be in any other system. */
export const findSecondHopUsers = memoise((signals: Signals) => {
  const cosines = multiply(normaliseL2(predictResources(signals)), signals.indexes.usersByResource.postings);
  return raiseTo(2, takeNeighbours(signals, cosines));
});
