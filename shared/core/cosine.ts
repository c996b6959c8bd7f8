import { norm } from './norm.ts';
import { valueAt } from './search.ts';
import { type AnyMatrix, readScale, type SparseMatrix, transpose } from './sparse-matrix.ts';
import type { SparseVector } from './sparse-vector.ts';
import { sizeOf } from './strings.ts';
import type { Collector } from './top-k.ts';

/** Term by item, from items by term, with each item scaled to length 1. */
export function buildUnitPostings(items: SparseMatrix): SparseMatrix {
  const value = new Float32Array(items.value.length);
  for (let item = 0; item < sizeOf(items); item++) {
    const [start, end] = [items.start[item], items.start[item + 1]];
    const length = norm(items.value.subarray(start, end));
    for (let i = start; i < end; i++) value[i] = items.value[i] / length;
  }
  return transpose({ ...items, value });
}

/** Offers each item's cosine with the query, unless it is below the collector's floor. See `buildUnitPostings`. */
export function offerCosines(postings: SparseMatrix, query: SparseVector, collector: Collector): void {
  offerProducts(postings, query, collector, 1 / norm(query.value));
}

/** Every item's cosine with a query whose terms the postings all have. */
export function computeCosines({ start, index, value, columns }: SparseMatrix, query: SparseVector): Float64Array {
  const cosines = new Float64Array(columns);
  const length = norm(query.value);
  for (let t = 0; t < query.index.length; t++) {
    const weight = query.value[t] / length;
    for (let i = start[query.index[t]], end = start[query.index[t] + 1]; i < end; i++)
      cosines[index[i]] += weight * value[i];
  }
  return cosines;
}

/** The most items that are summed at a time, so that the sums stay in the processor's cache. */
const WINDOW = 1 << 15;
/** A window costs a step for each term, so a long query gets one of at least this many items a term. */
const ITEMS_PER_TERM = 16;

let scratch = { sums: new Float64Array(WINDOW), contenders: new Uint32Array(WINDOW) };

/**
 * Term-at-a-time scoring: offers each item's dot product with the query. `postings` is term by item, with weights of 0
 * or more, and terms that it lacks are ignored. Only the few sums that pass the collector's floor are read back, and
 * windows start small so that the floor rises early.
 */
export function offerProducts(postings: AnyMatrix, query: SparseVector, collector: Collector, scale = 1): void {
  const { start, index, value, columns } = postings;
  const terms = query.index.length;
  // A term past the last row reads as undefined, which is stored as 0.
  const [next, ends] = [new Uint32Array(terms), new Uint32Array(terms)];
  for (let t = 0; t < terms; t++) {
    next[t] = start[query.index[t]];
    ends[t] = start[query.index[t] + 1];
  }
  const least = Math.min(columns, 1024 + ITEMS_PER_TERM * terms);
  if (least > scratch.sums.length) scratch = { sums: new Float64Array(least), contenders: new Uint32Array(least) };
  const { sums, contenders } = scratch;

  for (let first = 0, last; first < columns; first = last) {
    last = Math.min(columns, first + Math.max(least, Math.min(first, WINDOW)));
    sums.fill(0, 0, last - first);
    const floor = collector.floor;
    let count = 0;
    for (let t = 0; t < terms; t++) {
      const weight = scale * readScale(postings) * query.value[t];
      const end = ends[t];
      let i = next[t];
      for (; i < end && index[i] < last; i++) {
        const at = index[i] - first;
        const before = sums[at];
        const after = before + weight * value[i];
        sums[at] = after;
        if (after > floor && before <= floor) contenders[count++] = at;
      }
      next[t] = i;
    }
    for (let c = 0; c < count; c++) collector.offer(first + contenders[c], sums[contenders[c]]);
  }
}

/** The query's terms that an item has, those that add most to its score first. */
export function listMatchedTerms(postings: AnyMatrix, query: SparseVector, item: number): number[] {
  const products = new Map<number, number>();
  for (let i = 0; i < query.index.length; i++) {
    const weight = valueAt(postings, query.index[i], item);
    if (weight) products.set(query.index[i], query.value[i] * weight);
  }
  return [...products.keys()].sort((a, b) => products.get(b)! - products.get(a)!);
}
