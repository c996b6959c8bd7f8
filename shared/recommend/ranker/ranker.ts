import type { Situation } from '../signals/signals.ts';
import type { FeatureMatrix, VersionedFeature } from './extract.ts';
import { createNetwork, type Network } from './network.ts';

/** A fitted network as it is stored. Each list has the linear term's number, and then one for each hidden unit. */
export interface Ranker {
  features: Record<string, { version: number; weights: number[] }>;
  biases: number[];
  /** The hidden units' output weights. */
  outputs: number[];
}

/** A situation with too few examples has none. */
export type Rankers = Partial<Record<Situation, Ranker>>;

type Named = readonly Pick<VersionedFeature, 'name' | 'version'>[];

const PRIOR_BIAS = -6;

/** Logistic regression with the features' prior weights. */
export function createPriorNetwork(features: readonly VersionedFeature[]): Network {
  const weights = Float64Array.of(...features.map(({ prior }) => prior), PRIOR_BIAS);
  return { inputs: features.length, hidden: 0, weights };
}

/** `features` are the network's inputs, in order. */
export function nameWeights({ inputs, hidden, weights }: Network, features: Named): Ranker {
  const readColumn = (f: number): number[] =>
    Array.from({ length: 1 + hidden }, (_, row) => weights[row * (inputs + 1) + f]);
  return {
    features: Object.fromEntries(features.map(({ name, version }, f) => [name, { version, weights: readColumn(f) }])),
    biases: readColumn(inputs),
    outputs: Array.from(weights.subarray(weights.length - hidden)),
  };
}

/**
 * Lays a ranker's weights out for a matrix's columns. A feature that the ranker has never seen weighs nothing, which
 * leaves its scores as they were. Gives undefined when one that it was fitted to is gone, changed or unavailable, as its
 * scores would then be wrong.
 */
export function loadNetwork(
  ranker: Ranker,
  { features, available }: Omit<FeatureMatrix, 'values'>,
): Network | undefined {
  const versions = new Map(available.map(({ name, version }) => [name, version]));
  if (Object.entries(ranker.features).some(([name, { version }]) => versions.get(name) !== version)) return undefined;
  const network = createNetwork(features.length, ranker.outputs.length);
  const columns = [...features.map(({ name }) => ranker.features[name]?.weights ?? []), ranker.biases];
  columns.forEach((column, f) => column.forEach((weight, row) => (network.weights[row * columns.length + f] = weight)));
  network.weights.set(ranker.outputs, network.weights.length - network.hidden);
  return network;
}
