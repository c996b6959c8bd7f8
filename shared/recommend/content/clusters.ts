import { sizeOf } from '../../core/strings.ts';
import type { SegmentCollector } from './segments.ts';
import {
  addVector,
  countVectors,
  dot,
  selectVectors,
  hasVector,
  scaleTo,
  type DenseVectors,
  buildVectors,
} from '../../core/dense-vectors.ts';

/**
 * Vectors in groups of similar ones, laid out group by group so that a search reads them in sequence. Cluster c has the
 * places from `start[c]` up to `start[c + 1]`. The items without a vector share one more place, of zeros.
 */
export interface Clustered extends DenseVectors {
  /** By place: the item. */
  members: Uint32Array;
  /** By item. */
  places: Uint32Array;
  start: Uint32Array;
  centres: DenseVectors;
}

/** Up to this many vectors stay in one cluster, so that a search of them is exact. */
const EXACT = 10_000;
/** A search ends with the cluster in which it has scored this many of the items that the request admits. */
const SEARCHED = 4000;
const CLUSTER_SIZE = 600;
/** A split is fitted on this many members, in this many rounds. */
const [SAMPLE, ROUNDS] = [128, 4];

/** Bisecting spherical k-means, which takes one dot product for each item and level. */
export function cluster(vectors: DenseVectors): Clustered {
  const members = new Uint32Array(countVectors(vectors))
    .map((_, item) => item)
    .filter((item) => hasVector(vectors, item));
  const start = [0];
  const largest = members.length > EXACT ? CLUSTER_SIZE : EXACT;
  const pending = [members];
  for (let group; (group = pending.pop());) {
    if (group.length <= largest) start.push(start.at(-1)! + group.length);
    else {
      const middle = split(vectors, group);
      pending.push(group.subarray(middle), group.subarray(0, middle));
    }
  }
  const centres = buildVectors(vectors.one, start.length - 1, vectors.dimensions, (c) =>
    computeCentroid(vectors, members.subarray(start[c], start[c + 1])),
  );
  const places = new Uint32Array(countVectors(vectors)).fill(members.length);
  members.forEach((item, place) => (places[item] = place));
  return {
    ...selectVectors(vectors, members, members.length + 1),
    members,
    places,
    start: new Uint32Array(start),
    centres,
  };
}

/** Reorders a group into two, and returns where the second starts. */
function split(vectors: DenseVectors, group: Uint32Array): number {
  const sample = Array.from({ length: SAMPLE }, (_, i) => group[Math.floor((i * group.length) / SAMPLE)]);
  let sides = [sample.slice(0, 1), sample.slice(1)];
  let normal = new Float64Array(0);
  for (let round = 0; round < ROUNDS; round++) {
    const [first, second] = sides.map((side) => computeCentroid(vectors, side));
    normal = first.map((value, d) => value - second[d]);
    sides = [true, false].map((side) => sample.filter((item) => dot(normal, vectors, item) > 0 === side));
  }
  let middle = 0;
  for (let i = 0; i < group.length; i++) {
    const item = group[i];
    if (dot(normal, vectors, item) <= 0) continue;
    group[i] = group[middle];
    group[middle++] = item;
  }
  // Equal vectors cannot be told apart, and are halved as they lie.
  return middle % group.length || group.length >> 1;
}

function computeCentroid(vectors: DenseVectors, items: Iterable<number>): Float64Array {
  const sum = new Float64Array(vectors.dimensions);
  for (const item of items) addVector(sum, vectors, item);
  return scaleTo(1, sum);
}

/**
 * Visits the admitted items of the clusters nearest to a query, with their cosines. A narrow filter makes it go through
 * more clusters.
 */
export function forEachNear(
  clustered: Clustered,
  query: Float64Array,
  { candidates, admits }: SegmentCollector,
  visit: (item: number, cosine: number) => void,
): void {
  const { members, places, start, centres } = clustered;
  if (candidates) return new Set(candidates).forEach((item) => visit(item, dot(query, clustered, places[item])));
  const nearness = new Float64Array(sizeOf(clustered)).map((_, c) => dot(query, centres, c));
  let left = SEARCHED;
  for (const c of Array.from(nearness.keys()).sort((a, b) => nearness[b] - nearness[a])) {
    for (let place = start[c]; place < start[c + 1]; place++) {
      if (!admits(members[place])) continue;
      visit(members[place], dot(query, clustered, place));
      left--;
    }
    if (left <= 0) break;
  }
}
