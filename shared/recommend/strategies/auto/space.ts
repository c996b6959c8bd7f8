import { columnSizes, cumulate, type SparseMatrix, transpose } from '../../../core/sparse-matrix.ts';
import { sizeOf } from '../../../core/strings.ts';
import { TopK } from '../../../core/top-k.ts';
import { strongest, unit, type Vector } from './vector.ts';
import { times, type Weights, weightsOf } from './weights.ts';

/** Things, such as people or resources, as unit TF-IDF vectors of their traits. A search of it takes bounded time. */
export interface Space {
  /** By trait: how many things have it. */
  holders: Uint32Array;
  /** How many things have any trait. */
  size: number;
  /** Trait by thing, for the things in which the trait weighs most. */
  postings: Weights;
}

const MAX_ROW = 256;
const MAX_POSTINGS = 300;
const MAX_QUERY = 64;

/** `rows` is thing by trait, for each thing's main traits. `prominence` favours some of a trait's many holders. */
export function spaceOf(
  counts: SparseMatrix,
  prominence: (thing: number) => number = () => 1,
): { space: Space; rows: Weights } {
  const holders = columnSizes(counts);
  const rows = prune(counts, MAX_ROW, (count, trait) => count - 1 / (1 + holders[trait]));
  const { start, index, value } = rows;
  const size = start.reduce((sum, end, i) => sum + Number(i > 0 && end > start[i - 1]), 0);
  const rarity = new Float32Array(holders).map((count) => idf(size, count));
  for (let row = 0; row < sizeOf(rows); row++) {
    let squares = 0;
    for (let i = start[row]; i < start[row + 1]; i++) squares += (value[i] = tf(value[i]) * rarity[index[i]]) ** 2;
    for (let i = start[row]; i < start[row + 1]; i++) value[i] /= Math.sqrt(squares);
  }
  const postings = prune(transpose(rows), MAX_POSTINGS, (weight, thing) => weight * prominence(thing));
  return { space: { holders, size, postings: weightsOf(postings) }, rows: weightsOf(rows) };
}

const tf = Math.sqrt;

/** Positive also for a trait that everything has, as happens in a small app. */
function idf(size: number, holders: number): number {
  return Math.log(1 + size / (1 + holders));
}

/** Counts of traits as a unit vector of the space. */
export function weigh({ holders, size }: Space, { index, value }: Vector): Vector {
  return unit({ index, value: value.map((count, i) => tf(count) * idf(size, holders[index[i]] || size)) });
}

/** Weighs counts, and cuts them to the weightiest traits that anything has. */
export function place(space: Space, counts: Vector): Vector {
  return strongest(weigh(space, counts), MAX_QUERY, (trait) => space.holders[trait] > 0);
}

/** The cosines of things with a placed vector. One that is missing from a long list of postings comes out too low. */
export function search(space: Space, placed: Vector): Vector {
  return times(placed, space.postings);
}

/** Whether a search may miss something that has one of the traits. */
export function isCutShort({ holders }: Space, placed: Vector): boolean {
  return placed.index.some((trait) => holders[trait] > MAX_POSTINGS);
}

/** A copy of a matrix with at most `limit` entries a row: those that rank highest. */
function prune(matrix: SparseMatrix, limit: number, rank: (value: number, column: number) => number): SparseMatrix {
  const start = cumulate(matrix.start.map((end, i) => (i ? Math.min(limit, end - matrix.start[i - 1]) : 0)));
  const index = new Uint32Array(start[sizeOf(matrix)]);
  const value = new Float32Array(index.length);
  for (let row = 0; row < sizeOf(matrix); row++) {
    const [from, to] = [matrix.start[row], matrix.start[row + 1]];
    let kept: Uint32Array | undefined;
    if (to - from > limit) {
      const top = new TopK(limit);
      for (let i = from; i < to; i++) top.offer(i, rank(matrix.value[i], matrix.index[i]));
      kept = Uint32Array.from(top.ranked(), ({ item }) => item).sort();
    }
    for (let n = 0, at = start[row]; at < start[row + 1]; n++, at++) {
      const i = kept ? kept[n] : from + n;
      index[at] = matrix.index[i];
      value[at] = matrix.value[i];
    }
  }
  return { start, index, value, columns: matrix.columns };
}
