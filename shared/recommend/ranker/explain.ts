import { type ExplainItem, OWN_TAGS, POPULARITY, type ReasonKind } from '../features/reasons.ts';
import { POPULAR, type Reason } from '../query/strategy.ts';
import type { RankingContext } from '../signals/context.ts';
import type { FeatureMatrix } from './extract.ts';
import { forward, type Network } from './network.ts';

/** What a kind of evidence must add to the log-odds to be named, and what the strongest personal one must. */
const [MIN_GAIN, MIN_PERSONAL_GAIN] = [0.2, 0.05];
const MAX_KINDS = 3;

/** Whether anything but popularity is evidence for a candidate. */
export function hasPersonalEvidence({ features, values }: FeatureMatrix, row: number): boolean {
  return features.some(({ reason }, f) => reason && reason !== POPULARITY && values[row * features.length + f]);
}

/** Explains the candidates of a matrix. `hasPicks` is for an item that a picked tag placed before the ranker did. */
export async function prepareExplanations(
  context: RankingContext,
  network: Network,
  matrix: FeatureMatrix,
): Promise<(item: number, row: number, hasPicks: boolean) => Reason[]> {
  const explainers = new Map<ReasonKind, ExplainItem>();
  for (const { reason } of matrix.available) {
    if (reason && !explainers.has(reason)) explainers.set(reason, await reason.prepare(context));
  }
  return (item, row, hasPicks) => {
    const kinds = new Set([...(hasPicks ? [OWN_TAGS] : []), ...ablate(network, matrix, row, [...explainers.keys()])]);
    const reasons = [...kinds]
      .filter(({ impliedBy }) => !impliedBy || !kinds.has(impliedBy))
      .slice(0, MAX_KINDS)
      .flatMap((kind) => explainers.get(kind)!(item));
    return reasons.length ? reasons : [POPULAR];
  };
}

/** Feature ablation: the kinds of evidence that matter for a candidate, by how far its score falls without each. */
function ablate(network: Network, { features, values }: FeatureMatrix, row: number, kinds: ReasonKind[]): ReasonKind[] {
  const own = values.subarray(row * features.length, (row + 1) * features.length);
  const units = new Float64Array(network.hidden);
  const whole = forward(network, own, 0, units);
  const without = new Float32Array(own.length);
  const gains = kinds.map((kind) => {
    for (let f = 0; f < own.length; f++) without[f] = features[f].reason === kind ? 0 : own[f];
    return { kind, gain: whole - forward(network, without, 0, units) };
  });
  gains.sort((a, b) => b.gain - a.gain);
  const personal = gains.find(({ kind, gain }) => kind !== POPULARITY && gain >= MIN_PERSONAL_GAIN);
  return gains.filter((entry) => entry === personal || entry.gain >= MIN_GAIN).map(({ kind }) => kind);
}
