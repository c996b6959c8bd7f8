import { listMatchedTerms, offerProducts } from '../../core/cosine.ts';
import { valueAt } from '../../core/search.ts';
import { toVector } from '../../core/sparse-vector.ts';
import type { Collector } from '../../core/top-k.ts';
import type { Reason } from '../query/strategy.ts';
import type { Keyword } from './keywords.ts';
import type { TermIndex } from './term-index.ts';

/** BM25 over one segment's index. An item's score is the weighted sum of the keywords that it has. */
export interface KeywordSearch {
  offerTo(collector: Collector): void;
  score(item: number): number;
  /** Names the keywords that add most to an item's score. */
  explain(item: number): Reason[];
}

const MAX_REASONS = 3;

export function prepareSearches(keywords: Keyword[], indexes: TermIndex[]): KeywordSearch[] {
  return indexes.map(({ postings }, segment) => {
    const known = keywords.filter(({ rows }) => rows[segment] >= 0);
    const query = toVector(
      known.map(({ rows }) => rows[segment]),
      known.map(({ weight }) => weight),
    );
    return {
      offerTo: (collector) => offerProducts(postings, query, collector),
      score: (item) =>
        known.reduce((sum, { rows, weight }) => sum + weight * valueAt(postings, rows[segment], item), 0),
      explain: (item) =>
        listMatchedTerms(postings, query, item)
          .slice(0, MAX_REASONS)
          .map((row) => known[query.index.indexOf(row)])
          .map(({ word }) => ({ kind: 'term', text: `mentions ${word}`, subject: word })),
    };
  });
}
