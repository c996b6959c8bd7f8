import { type Sparse, sparseOf, transpose } from '../../arrays/sparse.ts';
import { type Dictionary, dictionaryOf, Numbering } from '../../arrays/strings.ts';
import type { Part } from '../../model/model.ts';
import { forEachTerm, termsOf } from '../../words/terms.ts';
import { type Documents, documentsOf, freshDocuments } from './documents.ts';
import { fromFresh } from './segments.ts';

export interface TermIndex {
  terms: Dictionary;
  /** Term by document: BM25's saturated term frequency, which is below 1. */
  postings: Sparse;
  /** How many documents have a term. */
  filled: number;
  /** In terms, over those documents. */
  meanLength: number;
}

/** BM25's parameters. */
const [K1, B] = [1.2, 0.75];
/** Further distinct terms of a catalogue are not indexed. */
const MAX_TERMS = 2 ** 22;

export const termIndexPart: Part<TermIndex> = {
  name: 'term-index',
  scope: 'target',
  build: async (source, system) => termIndexOf(await documentsOf(source, system)),
};

/** An index of the fresh resources, whose weights compare with those of the model's. */
export const freshTermIndex = fromFresh((fresh, { meanLength }: TermIndex) =>
  termIndexOf(freshDocuments(fresh), meanLength),
);

/** BM25's inverse document frequency. */
export function idfOf(documentsWithTerm: number, documents: number): number {
  return Math.log(1 + (documents - documentsWithTerm + 0.5) / (documentsWithTerm + 0.5));
}

export function idfAt({ postings: { start }, filled }: TermIndex, row: number): number {
  return idfOf(start[row + 1] - start[row], filled);
}

function termIndexOf(documents: Documents, usualLength = 0): TermIndex {
  const terms = new Numbering();
  const tagTerms = new Map<string, string[]>();
  const lengths = new Float32Array(documents.size);
  const counts = sparseOf(documents.size, documents.size && MAX_TERMS, (item, into) => {
    const add = (term: string, count: number): void => {
      const number = terms.of(term);
      if (number < MAX_TERMS) into.add(number, count);
      lengths[item] += count;
    };
    const { text, tags } = documents.at(item);
    forEachTerm(text, (term) => add(term, 1));
    for (const [tag, count] of tags) {
      if (!tagTerms.has(tag)) tagTerms.set(tag, termsOf(tag));
      for (const term of tagTerms.get(tag)!) add(term, count);
    }
  });
  const filled = lengths.reduce((sum, length) => sum + Math.sign(length), 0);
  const meanLength = usualLength || lengths.reduce((sum, length) => sum + length, 0) / (filled || 1);
  const { start, value } = counts;
  for (let item = 0; item < documents.size; item++) {
    const saturation = K1 * (1 - B + (B * lengths[item]) / meanLength);
    for (let i = start[item]; i < start[item + 1]; i++) value[i] /= value[i] + saturation;
  }
  const kept = terms.list.slice(0, MAX_TERMS);
  return { terms: dictionaryOf(kept), postings: transpose({ ...counts, columns: kept.length }), filled, meanLength };
}
