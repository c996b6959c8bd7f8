import { Accumulator, type Sparse } from '../../arrays/sparse.ts';
import { lengthOf, type Vector } from '../../ranking/cosine.ts';
import { TopK } from '../../ranking/top-k.ts';
import type { Keyword } from './keywords.ts';

// A resource's match is the share of a query's weight that it has: about 0.45 when it has each keyword once.

/** Gives keywords weights that sum to 1, and that count rarity twice. */
export function sharesOf(keywords: Keyword[]): Keyword[] {
  const total = keywords.reduce((sum, { weight, idf }) => sum + weight * idf, 0);
  return keywords.map((keyword) => ({ ...keyword, weight: (keyword.weight * keyword.idf) / total }));
}

/**
 * What a match adds to a cosine of subjects. Stray words add next to nothing. The cube makes a short query's rare words
 * outweigh any subject, and the square rewards several words of a long one, of which no resource has a large share.
 */
export function bonusFor(shares: Keyword[]): (match: number) => number {
  const spread = 1 / (lengthOf(shares.map(({ weight }) => weight)) ** 2 || 1);
  return (match) => match * match * (spread + 16 * match);
}

const accumulators = new WeakMap<Sparse, Accumulator>();

/** Every item's match. It lasts until the next call for the same postings. */
export function matchesIn(postings: Sparse, shares: Vector): Accumulator {
  const matches = accumulators.get(postings) ?? new Accumulator(postings.columns);
  accumulators.set(postings, matches);
  matches.clear();
  for (let i = 0; i < shares.index.length; i++) matches.addRow(postings, shares.index[i], shares.value[i]);
  return matches;
}

export function bestOf({ touched, sums }: Accumulator, size: number, admits = (_item: number) => true): number[] {
  const best = new TopK(size);
  for (let i = 0; i < touched.length; i++) {
    const item = touched[i];
    if (sums[item] >= best.floor && admits(item)) best.offer(item, sums[item]);
  }
  return best.ranked().map(({ item }) => item);
}
