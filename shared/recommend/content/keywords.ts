import * as z from 'zod';
import { find } from '../../core/strings.ts';
import { norm } from '../../core/norm.ts';
import { forEachTerm } from '../../core/terms.ts';
import type { Interest } from './interests.ts';
import { frequencyAt, bm25Idf, type TermIndex } from './term-index.ts';

/** MoreLikeThis's settings. Section 7.2 of Kawase et al. has 3, 2, 2 and 15, which find almost nothing for a title. */
export const textOptions = z.strictObject({
  minWordLength: z.int().min(1).default(1).describe('Shorter words are ignored'),
  minTermFrequency: z.int().min(1).default(1).describe('How often a term must occur in the query'),
  minDocumentFrequency: z.int().min(1).default(1).describe('In how many resources a term must occur'),
  maxQueryTerms: z.int().min(1).max(1000).default(50).describe('How many terms are used, by TF-IDF'),
});

export type TextOptions = z.infer<typeof textOptions>;

/** A term of a query. */
export interface Keyword {
  /** As the query first wrote it, in lower case. */
  word: string;
  /** Its row in each of the indexes, or -1. */
  rows: number[];
  idf: number;
  /** TF-IDF. */
  weight: number;
}

/** The most representative terms of a query, the best first. The indexes count as one collection. */
export function selectKeywords(interests: Interest[], indexes: TermIndex[], options: TextOptions): Keyword[] {
  const documents = indexes.reduce((sum, { filled }) => sum + filled, 0);
  const keywords: Keyword[] = [];
  for (const [term, { word, count, frequency }] of countTerms(interests, options.minWordLength)) {
    if (count < options.minTermFrequency) continue;
    const rows = indexes.map(({ terms }) => find(terms, term));
    const having = indexes.reduce((sum, index, i) => sum + frequencyAt(index, rows[i]), 0);
    const idf = bm25Idf(having, documents);
    if (having >= options.minDocumentFrequency) keywords.push({ word, rows, idf, weight: frequency * idf });
  }
  return keywords.sort((a, b) => b.weight - a.weight).slice(0, options.maxQueryTerms);
}

interface Frequency {
  word: string;
  count: number;
  frequency: number;
}

/** Each interest's counts are scaled to its weight, so that a long profile does not drown a short request. */
function countTerms(interests: Interest[], minWordLength: number): Map<string, Frequency> {
  const [all = new Map<string, Frequency>(), ...others] = interests.map(({ text, tags, weight }) => {
    const terms = new Map<string, Frequency>();
    for (const [phrase, count] of [[text, 1] as const, ...tags]) {
      forEachTerm(phrase, (term, start, end) => {
        if (end - start < minWordLength) return;
        const known = terms.get(term);
        if (known) known.count += count;
        else terms.set(term, { word: phrase.slice(start, end).toLowerCase(), count, frequency: 0 });
      });
    }
    const entries = [...terms.values()];
    const scale = weight / norm(entries.map(({ count }) => damp(count)));
    for (const entry of entries) entry.frequency = scale * damp(entry.count);
    return terms;
  });
  for (const [term, entry] of others.flatMap((terms) => [...terms])) {
    const { word, count, frequency } = all.get(term) ?? { word: entry.word, count: 0, frequency: 0 };
    all.set(term, { word, count: count + entry.count, frequency: frequency + entry.frequency });
  }
  return all;
}

const damp = (count: number): number => 1 + Math.log(count);
