import { columnSizes, columnsOf, type Sparse, sparseOf } from '../arrays/sparse.ts';
import { sizeOf } from '../arrays/strings.ts';
import { entropyOf } from '../folksonomy/personomy.ts';
import { meanOf, pairedTest, percentilesOf } from '../statistics/estimate.ts';
import { hasTags } from '../strategies/paper/counts.ts';
import type { Distribution, PairAnalysis, Statistics, SystemAnalysis } from './result.ts';

/** Everybody's tag-based profiles, in one system or aggregated over several. */
export interface Profiles {
  /** User by tag. */
  tags: Sparse;
  /** User by resource, for each system. */
  resources: Sparse[];
}

export type SystemProfiles = Profiles & { name: string };

export function usersOf(...systems: Profiles[]): number[] {
  const users = Array.from({ length: sizeOf(systems[0].tags) }, (_, user) => user);
  return users.filter((user) => systems.every(({ tags }) => hasTags(tags, user)));
}

/** Section 3.3: each person's counts, added up. */
export function aggregateOf(systems: readonly Profiles[]): Profiles {
  const tags = sparseOf(sizeOf(systems[0].tags), systems[0].tags.columns, (user, into) => {
    for (const system of systems) into.addRow(system.tags, user, 1);
  });
  return { tags, resources: systems.flatMap(({ resources }) => resources) };
}

export function statisticsOf({ tags, resources }: Profiles, users: readonly number[]): Statistics {
  const tagged = totalsOf(tags, users);
  const touched = resources.map((matrix) => totalsOf(matrix, users));
  return {
    users: users.length,
    distinctTags: tagged.distinct,
    assignments: tagged.total,
    resources: touched.reduce((sum, { distinct }) => sum + distinct, 0),
    assignmentsPerUser: tagged.total / users.length,
    resourcesPerUser: touched.reduce((sum, { total }) => sum + total, 0) / users.length,
    tagsPerUser: distributionOf(sizesOf(tags, users)),
    entropy: distributionOf(entropiesOf(tags, users)),
  };
}

export function analyseSystem(system: SystemProfiles): SystemAnalysis {
  const counts = new Map<number, number>();
  for (const profiles of columnSizes(system.tags).sort()) {
    if (profiles) counts.set(profiles, (counts.get(profiles) ?? 0) + 1);
  }
  const homogeneity = Array.from(counts, ([profiles, tags]) => ({ profiles, tags }));
  return { name: system.name, ...statisticsOf(system, usersOf(system)), homogeneity };
}

export function analysePair(pair: readonly SystemProfiles[], users: readonly number[]): PairAnalysis {
  const both = aggregateOf(pair);
  const union = sizesOf(both.tags, users);
  const each = pair.map(({ tags }) => sizesOf(tags, users));
  const sharedOver = (sizes: number[]): Distribution =>
    distributionOf(sizes.map((size, i) => (each[0][i] + each[1][i] - union[i]) / size));
  const entropies = entropiesOf(both.tags, users);
  return {
    systems: pair.map(({ name }) => name),
    separate: pair.map((system) => statisticsOf(system, users)),
    aggregated: statisticsOf(both, users),
    overlap: { union: sharedOver(union), each: each.map(sharedOver) },
    entropyTests: pair.map(({ tags }) => pairedTest(entropies, entropiesOf(tags, users))),
  };
}

function totalsOf(
  { start, index, value, columns }: Sparse,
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

function sizesOf(tags: Sparse, users: readonly number[]): number[] {
  return users.map((user) => columnsOf(tags, user).length);
}

function entropiesOf({ start, value }: Sparse, users: readonly number[]): number[] {
  return users.map((user) => entropyOf(value.subarray(start[user], start[user + 1])));
}

function distributionOf(values: readonly number[]): Distribution {
  return { mean: meanOf(values), percentiles: percentilesOf(values).map((value) => Number(value.toFixed(4))) };
}
