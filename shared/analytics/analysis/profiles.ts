import { columnSizes, rowColumns, type SparseMatrix, buildMatrix } from '../../core/sparse-matrix.ts';
import { sizeOf } from '../../core/strings.ts';
import { computeEntropy } from '../../domain/personomy.ts';
import { computeMean, pairedTest, computePercentiles } from '../../core/statistics.ts';
import { hasTags } from '../../recommend/strategies/paper/counts.ts';
import type { Distribution, PairAnalysis, Statistics, SystemAnalysis } from './result.ts';

/** Everybody's tag-based profiles, in one system or aggregated over several. */
export interface Profiles {
  /** User by tag. */
  tags: SparseMatrix;
  /** User by resource, for each system. */
  resources: SparseMatrix[];
}

export type SystemProfiles = Profiles & { name: string };

export function listTaggers(...systems: Profiles[]): number[] {
  const users = Array.from({ length: sizeOf(systems[0].tags) }, (_, user) => user);
  return users.filter((user) => systems.every(({ tags }) => hasTags(tags, user)));
}

/** Profile aggregation (Abel et al., section 3.3): sums each person's tag counts over the systems. */
export function aggregateSystems(systems: readonly Profiles[]): Profiles {
  const tags = buildMatrix(sizeOf(systems[0].tags), systems[0].tags.columns, (user, into) => {
    for (const system of systems) into.addRow(system.tags, user, 1);
  });
  return { tags, resources: systems.flatMap(({ resources }) => resources) };
}

export function computeStatistics({ tags, resources }: Profiles, users: readonly number[]): Statistics {
  const tagged = countTotals(tags, users);
  const touched = resources.map((matrix) => countTotals(matrix, users));
  return {
    users: users.length,
    distinctTags: tagged.distinct,
    assignments: tagged.total,
    resources: touched.reduce((sum, { distinct }) => sum + distinct, 0),
    assignmentsPerUser: tagged.total / users.length,
    resourcesPerUser: touched.reduce((sum, { total }) => sum + total, 0) / users.length,
    tagsPerUser: describeDistribution(countSizes(tags, users)),
    entropy: describeDistribution(computeEntropies(tags, users)),
  };
}

export function analyseSystem(system: SystemProfiles): SystemAnalysis {
  const counts = new Map<number, number>();
  for (const profiles of columnSizes(system.tags).sort()) {
    if (profiles) counts.set(profiles, (counts.get(profiles) ?? 0) + 1);
  }
  const homogeneity = Array.from(counts, ([profiles, tags]) => ({ profiles, tags }));
  return { name: system.name, ...computeStatistics(system, listTaggers(system)), homogeneity };
}

export function analysePair(pair: readonly SystemProfiles[], users: readonly number[]): PairAnalysis {
  const both = aggregateSystems(pair);
  const union = countSizes(both.tags, users);
  const each = pair.map(({ tags }) => countSizes(tags, users));
  const sharedOver = (sizes: number[]): Distribution =>
    describeDistribution(sizes.map((size, i) => (each[0][i] + each[1][i] - union[i]) / size));
  const entropies = computeEntropies(both.tags, users);
  return {
    systems: pair.map(({ name }) => name),
    separate: pair.map((system) => computeStatistics(system, users)),
    aggregated: computeStatistics(both, users),
    overlap: { union: sharedOver(union), each: each.map(sharedOver) },
    entropyTests: pair.map(({ tags }) => pairedTest(entropies, computeEntropies(tags, users))),
  };
}

function countTotals(
  { start, index, value, columns }: SparseMatrix,
  rows: readonly number[],
): { distinct: number; total: number } {
  const isUsed = new Uint8Array(columns);
  let total = 0;
  for (const row of rows) {
    for (let i = start[row]; i < start[row + 1]; i++) {
      isUsed[index[i]] = 1;
      total += value[i];
    }
  }
  return { distinct: isUsed.reduce((sum, used) => sum + used, 0), total };
}

function countSizes(tags: SparseMatrix, users: readonly number[]): number[] {
  return users.map((user) => rowColumns(tags, user).length);
}

function computeEntropies({ start, value }: SparseMatrix, users: readonly number[]): number[] {
  return users.map((user) => computeEntropy(value.subarray(start[user], start[user + 1])));
}

function describeDistribution(values: readonly number[]): Distribution {
  return {
    mean: computeMean(values),
    percentiles: computePercentiles(values).map((value) => Number(value.toFixed(4))),
  };
}
