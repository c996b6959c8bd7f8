import type { Feature } from './feature.ts';
import { POPULARITY } from './reasons.ts';

// An item that nobody has counts as one that one user has, since rankers are never trained on such resources.

export const popularity: Feature = {
  name: 'popularity',
  prior: 0.4,
  reason: POPULARITY,
  compute: ({ userCounts }, { items }) => items.map((item) => Math.log(userCounts[item] || 1)),
};

/** Rises with an item's first few users, and hardly at all after them. */
export const saturatedPopularity: Feature = {
  name: 'saturated-popularity',
  prior: 0.5,
  reason: POPULARITY,
  compute: ({ userCounts }, { items }) => items.map((item) => 1 - 1 / (userCounts[item] || 1)),
};
