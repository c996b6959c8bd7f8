import type { Artifact } from '../../model/model.ts';
import { listFeatures } from '../ranker/extract.ts';
import type { Network } from '../ranker/network.ts';
import { nameWeights, type Rankers } from '../ranker/ranker.ts';
import { upgradePositionalRankers } from '../ranker/upgrade.ts';
import type { RankedKind } from '../signals/item-stats.ts';
import { SITUATIONS } from '../signals/signals.ts';
import { fitNetwork } from './fit.ts';
import { type TrainingExample, trainingSetArtifact } from './training-set.ts';

/** With fewer examples than this that have a positive label, nothing is fitted. */
const MIN_EXAMPLES = 5;

export const rankersArtifacts = { resources: defineRankers('resources'), tags: defineRankers('tags') };

function defineRankers(kind: RankedKind): Artifact<Rankers> {
  return {
    name: `auto-rankers-${kind}`,
    version: 2,
    scope: 'target',
    upgrades: { 1: (stored) => upgradePositionalRankers(kind, stored) },
    async build(model, system) {
      const examples = await model.artifact(trainingSetArtifact, system);
      const rankers: Rankers = {};
      for (const situation of SITUATIONS) {
        const network = train(examples.filter((one) => one.kind === kind && one.situation === situation));
        if (network) rankers[situation] = nameWeights(network, listFeatures(kind));
      }
      return rankers;
    },
  };
}

export function hasPositive({ labels }: TrainingExample): boolean {
  return labels.includes(1);
}

/** The examples are of one kind and situation. */
export function train(examples: readonly TrainingExample[]): Network | undefined {
  const useful = examples.filter(hasPositive);
  if (useful.length < MIN_EXAMPLES) return undefined;
  const priors = listFeatures(useful[0].kind).map(({ prior }) => prior);
  return fitNetwork(useful, priors);
}
