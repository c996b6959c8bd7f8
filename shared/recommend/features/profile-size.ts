import type { Feature } from './feature.ts';

export const ownTagCount = measureProfile('own-tag-count', 'tags');
export const foreignResourceCount = measureProfile('foreign-resource-count', 'foreignResources');
export const ownResourceCount = measureProfile('own-resource-count', 'ownResources');

/** How much is known of the user. It is the same for every candidate, and tells the ranker which signals to trust. */
function measureProfile(name: string, part: 'tags' | 'foreignResources' | 'ownResources'): Feature {
  return {
    name,
    prior: 0,
    compute: ({ signals }, { items }) => Array<number>(items.length).fill(Math.log1p(signals[part].index.length)),
  };
}
