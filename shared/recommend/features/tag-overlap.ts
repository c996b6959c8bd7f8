import { raiseTo, type SparseVector, sumOverRow, toVector, withDense } from '../../core/sparse-vector.ts';
import type { Signals } from '../signals/signals.ts';
import { tfIdf } from '../signals/tfidf-index.ts';
import type { Feature } from './feature.ts';
import { OWN_TAGS } from './reasons.ts';

/** The share of the user's tags that are confirmed for a resource, by their TF-IDF weight. */
export const tagCoverage: Feature = {
  name: 'tag-coverage',
  kind: 'resources',
  prior: 1.5,
  reason: OWN_TAGS,
  compute: ({ signals }, { items }) =>
    sumWeights(signals, raiseTo(2, tfIdf(signals.indexes.resourcesByTag, signals.tags)), items),
};

/** How many of the user's tags are confirmed for a resource. */
export const tagOverlap: Feature = {
  name: 'tag-overlap',
  kind: 'resources',
  prior: 0,
  reason: OWN_TAGS,
  compute: ({ signals }, { items }) => sumWeights(signals, toVector(signals.tags.index), items).map(Math.log1p),
};

function sumWeights({ indexes, size }: Signals, tags: SparseVector, resources: number[]): number[] {
  return withDense(tags, size, (dense) => resources.map((item) => sumOverRow(indexes.confirmedTags, item, dense)));
}
