import { positionOf } from '../arrays/search.ts';
import { type Sparse, transpose } from '../arrays/sparse.ts';
import { sizeOf } from '../arrays/strings.ts';
import type { Shortlist } from './shortlist.ts';

/** Distinct terms with positive weights, in any order. Terms that the postings lack are ignored. */
export interface Vector {
  index: ArrayLike<number>;
  value: ArrayLike<number>;
}

export function vectorOf(weights: ReadonlyMap<number, number>): Vector {
  return { index: [...weights.keys()], value: [...weights.values()] };
}

export function lengthOf(values: ArrayLike<number>): number {
  let squares = 0;
  for (let i = 0; i < values.length; i++) squares += values[i] * values[i];
  return Math.sqrt(squares);
}

/** Term by item, from items by term, with each item scaled to length 1. */
export function unitPostingsOf(items: Sparse): Sparse {
  const value = new Float32Array(items.value.length);
  for (let item = 0; item < sizeOf(items); item++) {
    const [start, end] = [items.start[item], items.start[item + 1]];
    const length = lengthOf(items.value.subarray(start, end));
    for (let i = start; i < end; i++) value[i] = items.value[i] / length;
  }
  return transpose({ ...items, value });
}

/** Offers each item its cosine with the query, given `unitPostingsOf` the items. */
export function offerCosines(postings: Sparse, query: Vector, shortlist: Pick<Shortlist, 'floor' | 'offer'>): void {
  const length = lengthOf(query.value);
  const value = Array.from(query.value, (weight) => weight / length);
  offerProducts(postings, { index: query.index, value }, shortlist);
}

/** Items are summed this many at a time, so that the sums stay in the processor's cache. */
const WINDOW = 1 << 15;
const sums = new Float64Array(WINDOW);

/** Offers each item its dot product with the query. `postings` is term by item, with any weights of 0 or more. */
export function offerProducts(postings: Sparse, query: Vector, shortlist: Pick<Shortlist, 'floor' | 'offer'>): void {
  const { start, index, value, columns } = postings;
  const terms = Array.from(query.index, (_, i) => i).filter((i) => start[query.index[i]] < start[query.index[i] + 1]);
  const next = Uint32Array.from(terms, (i) => start[query.index[i]]);
  for (let first = 0; first < columns; first += WINDOW) {
    const size = Math.min(WINDOW, columns - first);
    sums.fill(0, 0, size);
    for (let t = 0; t < terms.length; t++) {
      const weight = query.value[terms[t]];
      const end = start[query.index[terms[t]] + 1];
      let i = next[t];
      for (; i < end && index[i] < first + size; i++) sums[index[i] - first] += weight * value[i];
      next[t] = i;
    }
    let floor = shortlist.floor;
    for (let i = 0; i < size; i++) {
      if (sums[i] <= floor) continue;
      shortlist.offer(first + i, sums[i]);
      floor = shortlist.floor;
    }
  }
}

/** The query's terms that an item has, those that add most to its score first. */
export function matchesOf(postings: Sparse, query: Vector, item: number): number[] {
  const products = new Map<number, number>();
  for (let i = 0; i < query.index.length; i++) {
    const at = positionOf(postings, query.index[i], item);
    if (at >= 0) products.set(query.index[i], query.value[i] * postings.value[at]);
  }
  return [...products.keys()].sort((a, b) => products.get(b)! - products.get(a)!);
}
