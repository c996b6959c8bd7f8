import { TopK } from '../../core/top-k.ts';
import type { LazyModel } from '../../model/model.ts';
import { listFeatures } from '../ranker/extract.ts';
import { type Network, predict } from '../ranker/network.ts';
import { createPriorNetwork } from '../ranker/ranker.ts';
import { RANKED_KINDS, type RankedKind } from '../signals/item-stats.ts';
import { type Situation, SITUATIONS } from '../signals/signals.ts';
import { hasPositive, train } from './rankers.ts';
import { type TrainingExample, trainingSetArtifact } from './training-set.ts';

/** Precision at 10 for users whom neither the indexes nor the ranker had seen in the target. */
export interface HeldOutScore {
  kind: RankedKind;
  situation: Situation;
  people: number;
  auto: number;
  popular: number;
}

/** The rankers that are only scored are fitted to fewer users, which makes their score a little low. */
const MAX_TRAINING_USERS = 120;

/** Two-fold cross-validation of the ranker, for each kind, in the first situation that could be simulated. */
export async function scoreHeldOut(model: LazyModel, system: string): Promise<HeldOutScore[]> {
  const all = await model.artifact(trainingSetArtifact, system);
  const situation = SITUATIONS.find((simulated) => all.some((one) => one.situation === simulated)) ?? 'cold';
  return RANKED_KINDS.flatMap((kind) => {
    const examples = all.filter((one) => one.kind === kind && one.situation === situation);
    if (!examples.some(hasPositive)) return [];
    const halves = [1, 0].map((half) => examples.filter((_, i) => i % 2 === half).slice(0, MAX_TRAINING_USERS));
    const networks = halves.map((half) => train(half) ?? createPriorNetwork(listFeatures(kind)));
    const precision = (hits: number[]): number => hits.reduce((a, b) => a + b) / (10 * examples.length);
    const auto = precision(examples.map((one, i) => countHits(networks[i % 2], one)));
    const popular = precision(examples.map(({ popularHits }) => popularHits));
    return { kind, situation, people: examples.length, auto, popular };
  });
}

function countHits(network: Network, { values, labels }: TrainingExample): number {
  const top = new TopK(10);
  predict(network, values).forEach((logOdds, row) => top.offer(row, logOdds));
  return top.ranked().reduce((sum, { item }) => sum + labels[item], 0);
}
