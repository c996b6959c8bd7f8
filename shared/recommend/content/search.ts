import { listMatchedTerms, offerProducts } from '../../core/cosine.ts';
import type { Reason } from '../query/strategy.ts';
import type { Keyword } from './keywords.ts';
import { unpackRows } from './postings.ts';
import type { Collector } from './segments.ts';
import type { TermIndex } from './term-index.ts';

/** Keywords, looked up in one segment's index. */
export interface KeywordSearch {
  /** Offers the items that may get in their weighted sum of the keywords. */
  offerTo(collector: Pick<Collector, 'floor' | 'offer'>): void;
  /** The keywords that add most to an item's sum. */
  reasonsFor(item: number): Reason[];
}

const MAX_REASONS = 3;

export function prepareSearches(keywords: Keyword[], indexes: TermIndex[]): KeywordSearch[] {
  return indexes.map((index, segment) => {
    const known = keywords.filter(({ rows }) => rows[segment] >= 0);
    const query = { index: known.map(({ rows }) => rows[segment]), value: known.map(({ weight }) => weight) };
    const postings = unpackRows(index.postings, query.index);
    return {
      offerTo: (collector) => offerProducts(postings, query, collector),
      reasonsFor: (item) =>
        listMatchedTerms(postings, query, item)
          .slice(0, MAX_REASONS)
          .map((row) => known[query.index.indexOf(row)])
          .map(({ word }) => ({ kind: 'term', text: `mentions ${word}`, subject: word })),
    };
  });
}
