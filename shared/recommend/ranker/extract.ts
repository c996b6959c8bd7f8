import { compareText } from '../../core/compare.ts';
import { ifAvailable } from '../../model/model.ts';
import type { Candidates } from '../candidates/retrieve.ts';
import type { Feature } from '../features/feature.ts';
import * as registry from '../features/registry.ts';
import type { RankingContext } from '../signals/context.ts';
import type { RankedKind } from '../signals/item-stats.ts';

export type VersionedFeature = Feature & { version: number };

export const FEATURES: VersionedFeature[] = Object.values(registry)
  .map((feature) => ({ version: 1, ...feature }))
  .sort((a, b) => compareText(a.name, b.name));

export function listFeatures(kind: RankedKind): VersionedFeature[] {
  return FEATURES.filter((feature) => (feature.kind ?? kind) === kind);
}

export interface FeatureMatrix {
  features: VersionedFeature[];
  /** Candidate by feature. */
  values: Float32Array;
  /** The features that could be computed. The others need an unavailable artifact, and are 0. */
  available: VersionedFeature[];
}

export async function extractFeatures(context: RankingContext, candidates: Candidates): Promise<FeatureMatrix> {
  const features = listFeatures(context.kind);
  const columns = await Promise.all(features.map((feature) => ifAvailable(() => feature.compute(context, candidates))));
  const values = new Float32Array(candidates.items.length * features.length);
  columns.forEach((column = [], f) => {
    for (let i = 0; i < column.length; i++) {
      if (!Number.isFinite(column[i])) throw new Error(`The feature ${features[f].name} is not a finite number`);
      values[i * features.length + f] = column[i];
    }
  });
  return { features, values, available: features.filter((_, f) => columns[f]) };
}
