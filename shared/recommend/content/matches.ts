import { norm } from '../../core/norm.ts';
import { type Scored, TopK } from '../../core/top-k.ts';
import type { Keyword } from './keywords.ts';
import type { KeywordSearch } from './keyword-search.ts';
import type { SegmentCollector } from './segments.ts';

// A resource's match is the share of a query's weight that it has: about 0.45 when it has each keyword once.

/** Gives keywords weights that sum to 1, and that count rarity twice. */
export function normaliseKeywords(keywords: Keyword[]): Keyword[] {
  const total = keywords.reduce((sum, { weight, idf }) => sum + weight * idf, 0);
  return keywords.map((keyword) => ({ ...keyword, weight: (keyword.weight * keyword.idf) / total }));
}

/**
 * What a match adds to a cosine of embeddings. Stray words add next to nothing. The cube makes a short query's rare words
 * outweigh any cosine. The square rewards several words of a long one, of which no resource has a large share.
 */
export function createMatchBonus(shares: Keyword[]): (match: number) => number {
  // The effective number of keywords, which is 1 / Σ share², to the power of 1.5.
  const breadth = norm(shares.map(({ weight }) => weight)) ** -3;
  return (match) => match && match * match * (breadth / 2 + 16 * match);
}

export interface Matches {
  /** The best of all, whatever the request admits, so that neither a filter nor a page changes what it is about. */
  feedback: Scored[];
  /** By item: the best that the request admits. */
  admitted: Map<number, number>;
}

const FEEDBACK_SIZE = 20;

export function findBestMatches(search: KeywordSearch, collector: SegmentCollector, size: number): Matches {
  const [feedback, admitted] = [new TopK(FEEDBACK_SIZE), new TopK(size)];
  search.offerTo({
    get floor() {
      return Math.min(feedback.floor, admitted.floor);
    },
    offer(item, match) {
      feedback.offer(item, match);
      if (match > admitted.floor && collector.admits(item)) admitted.offer(item, match);
    },
  });
  return { feedback: feedback.ranked(), admitted: new Map(admitted.ranked().map(({ item, score }) => [item, score])) };
}
