import * as z from 'zod';
import { find } from '../../arrays/strings.ts';
import { lengthOf, matchesOf, type Vector } from '../../ranking/cosine.ts';
import { forEachTerm } from '../../words/terms.ts';
import type { Reason } from '../strategy.ts';
import type { Interest } from './documents.ts';
import { idfOf, type TermIndex } from './term-index.ts';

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
  /** As the query first wrote it. */
  word: string;
  /** Its row in each of the indexes, or -1. */
  rows: number[];
  idf: number;
  /** TF-IDF. */
  weight: number;
}

const MAX_REASONS = 3;

/** The most representative terms of a query, the best first. The indexes count as one collection. */
export function keywordsOf(interests: Interest[], indexes: TermIndex[], options: TextOptions): Keyword[] {
  const documents = indexes.reduce((sum, { filled }) => sum + filled, 0);
  const keywords: Keyword[] = [];
  for (const [term, { word, count, frequency }] of frequenciesOf(interests, options.minWordLength)) {
    if (count < options.minTermFrequency) continue;
    const rows = indexes.map(({ terms }) => find(terms, term));
    const having = indexes.reduce(
      (sum, { postings: { start } }, i) => (rows[i] < 0 ? sum : sum + start[rows[i] + 1] - start[rows[i]]),
      0,
    );
    const idf = idfOf(having, documents);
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
function frequenciesOf(interests: Interest[], minWordLength: number): Map<string, Frequency> {
  const [all = new Map<string, Frequency>(), ...others] = interests.map(({ text, tags, weight }) => {
    const terms = new Map<string, Frequency>();
    for (const [phrase, count] of [[text, 1] as const, ...tags]) {
      forEachTerm(phrase, (term, word) => {
        if (word.length < minWordLength) return;
        const known = terms.get(term);
        if (known) known.count += count;
        else terms.set(term, { word, count, frequency: 0 });
      });
    }
    const entries = [...terms.values()];
    const scale = weight / lengthOf(entries.map(({ count }) => damp(count)));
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

/** The keywords as a query of the `i`th index. */
export function vectorIn(keywords: Keyword[], i: number): Vector {
  const known = keywords.filter(({ rows }) => rows[i] >= 0);
  return { index: known.map(({ rows }) => rows[i]), value: known.map(({ weight }) => weight) };
}

/** The keywords that add most to the score of an item of the `i`th index. */
export function termReasons(keywords: Keyword[], indexes: TermIndex[], i: number, item: number): Reason[] {
  return matchesOf(indexes[i].postings, vectorIn(keywords, i), item)
    .slice(0, MAX_REASONS)
    .map((row) => keywords.find(({ rows }) => rows[i] === row)!)
    .map(({ word }) => ({ kind: 'term', text: `mentions ${word}`, subject: word }));
}
