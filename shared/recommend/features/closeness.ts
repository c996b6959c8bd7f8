import { findNeighbours, type UserSimilarity } from '../signals/neighbourhoods.ts';
import type { Feature } from './feature.ts';

export const foreignTagCloseness = measureCloseness('foreign-tag-closeness', 'foreignTags');
export const foreignResourceCloseness = measureCloseness('foreign-resource-closeness', 'foreignResources');
export const tagCloseness = measureCloseness('tag-closeness', 'tags');
export const resourceCloseness = measureCloseness('resource-closeness', 'resources');

/** The cosine of the nearest neighbour. It is the same for every candidate, and tells the ranker which votes to trust. */
function measureCloseness(name: string, by: UserSimilarity): Feature {
  return {
    name,
    prior: 0,
    compute: ({ signals }, { items }) => Array<number>(items.length).fill(findNeighbours(signals)[by].value[0] ?? 0),
  };
}
