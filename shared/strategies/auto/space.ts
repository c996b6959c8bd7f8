import { columnSizes, cumulate, type Sparse, transpose } from '../../arrays/sparse.ts';
import { sizeOf } from '../../arrays/strings.ts';
import { TopK } from '../../ranking/top-k.ts';
import { strongest, times, unit, type Vector } from './vector.ts';

/** Things, such as people or resources, as unit TF-IDF vectors of their traits. A search of it takes bounded time. */
export interface Space {
  /** By trait: how many things have it. */
  holders: Uint32Array;
  /** How many things have any trait. */
  size: number;
  /** Thing by trait, for each thing's main traits. */
  rows: Sparse;
  /** Trait by thing, for the things in which the trait weighs most. */
  postings: Sparse;
  /** The traits that most things have, the commonest first. */
  commonest: number[];
}

const MAX_ROW = 256;
const MAX_POSTINGS = 500;
const MAX_QUERY = 64;
const COMMONEST = 20;

/** `prominence` favours some things when a trait has too many holders to list. */
export function spaceOf(counts: Sparse, prominence: (thing: number) => number = () => 1): Space {
  const holders = columnSizes(counts);
  const rows = prune(counts, MAX_ROW, (count, trait) => count - 1 / (1 + holders[trait]));
  const { start, index, value } = rows;
  const size = start.reduce((sum, end, i) => sum + Number(i > 0 && end > start[i - 1]), 0);
  const rarity = Float32Array.from(holders, (count) => idf(size, count));
  for (let row = 0; row < sizeOf(rows); row++) {
    let squares = 0;
    for (let i = start[row]; i < start[row + 1]; i++) squares += (value[i] = tf(value[i]) * rarity[index[i]]) ** 2;
    for (let i = start[row]; i < start[row + 1]; i++) value[i] /= Math.sqrt(squares);
  }
  const postings = prune(transpose(rows), MAX_POSTINGS, (weight, thing) => weight * prominence(thing));
  const common = new TopK(COMMONEST);
  holders.forEach((count, trait) => count > 1 && common.offer(trait, count));
  return { holders, size, rows, postings, commonest: common.ranked().map(({ item }) => item) };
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
function prune(matrix: Sparse, limit: number, rank: (value: number, column: number) => number): Sparse {
  const start = cumulate(matrix.start.map((end, i) => (i ? Math.min(limit, end - matrix.start[i - 1]) : 0)));
  const index = new Uint32Array(start[sizeOf(matrix)]);
  const value = new Float32Array(index.length);
  for (let row = 0, at = 0; row < sizeOf(matrix); row++) {
    const keep = (i: number): void => {
      index[at] = matrix.index[i];
      value[at++] = matrix.value[i];
    };
    const [from, to] = [matrix.start[row], matrix.start[row + 1]];
    if (to - from <= limit) for (let i = from; i < to; i++) keep(i);
    else {
      const entries = Array.from({ length: to - from }, (_, i) => from + i);
      const ranks = entries.map((i) => rank(matrix.value[i], matrix.index[i]));
      new Uint32Array(strongest({ index: entries, value: ranks }, limit).index).sort().forEach(keep);
    }
  }
  return { start, index, value, columns: matrix.columns };
}
