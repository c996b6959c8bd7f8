import type { RankedKind } from '../signals/item-stats.ts';
import { unstandardise } from './network.ts';
import { nameWeights, type Ranker, type Rankers } from './ranker.ts';

/** Version 1 of a ranker: a network of standardised inputs, whose positions said what they were. */
interface PositionalRanker {
  mean: Float64Array;
  scale: Float64Array;
  weights: Float64Array;
  hidden: number;
}

const listPositions = (kind: RankedKind): string[] => [
  ...['own', 'similar', 'related', 'crowd', 'neighbour'].map((profile) => `${profile}-tags`),
  ...['nearest', 'second-hop', 'foreign-tag', 'foreign-resource', 'tag', 'resource'].flatMap((neighbourhood) => [
    `${neighbourhood}-votes`,
    `${neighbourhood}-share`,
  ]),
  ...(kind === 'tags' ? ['tag-used', 'tag-uses', 'tag-use-rate'] : ['tag-coverage', 'tag-overlap']),
  'popularity',
  'saturated-popularity',
  'linked-users',
  'degree',
  'tag-users',
  'user-activity',
  'own-tag-count',
  'foreign-resource-count',
  'own-resource-count',
  ...['foreign-tag', 'foreign-resource', 'tag', 'resource'].map((similarity) => `${similarity}-closeness`),
];

/** Names the weights of version 1. A ranker of another width is dropped. */
export function upgradePositionalRankers(kind: RankedKind, stored: Record<string, PositionalRanker>): Rankers {
  const positions = listPositions(kind).map((name) => ({ name, version: 1 }));
  const upgrade = ({ mean, scale, weights, hidden }: PositionalRanker): Ranker =>
    nameWeights(unstandardise({ inputs: mean.length, hidden, weights }, mean, scale), positions);
  const whole = Object.entries(stored).filter(([, { mean }]) => mean.length === positions.length);
  return Object.fromEntries(whole.map(([situation, ranker]) => [situation, upgrade(ranker)]));
}
