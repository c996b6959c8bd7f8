import type { Walk } from '../contract/choices.ts';
import { rowColumns, type SparseMatrix } from '../core/sparse-matrix.ts';
import { sizeOf, type Strings } from '../core/strings.ts';

/** The category graph, which may have cycles. */
export interface Graph {
  categories: Strings;
  /** Category by category. */
  subcategories: SparseMatrix;
  /** Article by category. */
  filed: SparseMatrix;
}

/** The result of walking the graph from each topic's roots. */
export interface Reach {
  /** δ, at `category * topics + topic`: the links on the shortest path that the walk allows, plus one; 0 for no path. */
  distances: Uint8Array;
  /** P(t): the share of the articles that the topic reaches. */
  shares: number[];
}

const MAX_DISTANCE = 255;

/** Breadth-first distances from `roots`, which are at 1. */
export function computeDistances(
  { start, index }: SparseMatrix,
  roots: readonly number[],
  follows: (parent: number, child: number) => boolean = () => true,
): Uint8Array {
  const distances = new Uint8Array(start.length - 1);
  const queue = [...roots];
  for (const root of roots) distances[root] = 1;
  for (const parent of queue) {
    for (let i = start[parent]; i < start[parent + 1]; i++) {
      const child = index[i];
      if (distances[child] || !follows(parent, child)) continue;
      distances[child] = Math.min(distances[parent] + 1, MAX_DISTANCE);
      queue.push(child);
    }
  }
  return distances;
}

/** Section 3.1 of Kawase et al.: walk A follows a link to a deeper category, and walk B also to one as deep. */
export function computeReach(
  { subcategories, filed }: Graph,
  roots: readonly number[][],
  walk: Walk,
  isInside: (category: number) => boolean = () => true,
): Reach {
  const depths = computeDistances(subcategories, roots.flat(), (_, child) => isInside(child));
  const step = walk === 'A' ? 1 : 0;
  const distances = new Uint8Array(depths.length * roots.length);
  const shares = roots.map((from, topic) => {
    const found = computeDistances(subcategories, from, (parent, child) => depths[child] >= depths[parent] + step);
    for (let category = 0; category < found.length; category++) {
      distances[category * roots.length + topic] = found[category];
    }
    return countMarkedRows(filed, found) / sizeOf(filed);
  });
  return { distances, shares };
}

function countMarkedRows({ start, index }: SparseMatrix, marked: Uint8Array): number {
  let count = 0;
  for (let row = 0; row < start.length - 1; row++) {
    let i = start[row];
    while (i < start[row + 1] && !marked[index[i]]) i++;
    if (i < start[row + 1]) count++;
  }
  return count;
}

/** Adds an article's term of equation 1: for each of its categories, equation 2's w(t, c) = 1 / P(t) × 1 / δ(t, c). */
export function addArticle(
  sums: Float64Array,
  { filed }: Graph,
  { distances, shares }: Reach,
  article: number,
  times: number,
): Float64Array {
  for (const category of rowColumns(filed, article)) {
    for (let topic = 0, at = category * shares.length; topic < shares.length; topic++, at++) {
      if (distances[at]) sums[topic] += times / (shares[topic] * distances[at]);
    }
  }
  return sums;
}
