import { type Sparse, sparseOf, transpose } from '../../arrays/sparse.ts';
import { type Dictionary, dictionaryOf, Numbering } from '../../arrays/strings.ts';
import type { Part } from '../../model/model.ts';
import { isStopWord, stem } from '../../words/terms.ts';
import { forEachWord } from '../../words/words.ts';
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
/** Further distinct words of a catalogue are not indexed. */
const MAX_WORDS = 2 ** 22;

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
  // One look-up for each word, in place of three: stop word, stem and number.
  const numbers = new Map<string, number>();
  const numberOf = (word: string): number => {
    let number = numbers.get(word);
    if (number === undefined) {
      if (numbers.size === MAX_WORDS) return -1;
      numbers.set(word, (number = isStopWord(word) ? -1 : terms.of(stem(word))));
    }
    return number;
  };
  const lengths = new Float32Array(documents.size);
  const counts = sparseOf(documents.size, documents.size && MAX_WORDS, (item, into) => {
    const add = (phrase: string, count: number): void =>
      forEachWord(phrase, (word) => {
        const number = numberOf(word);
        if (number < 0) return;
        into.add(number, count);
        lengths[item] += count;
      });
    const { text, tags } = documents.at(item);
    add(text, 1);
    tags.forEach((count, tag) => add(tag, count));
  });
  const filled = lengths.reduce((sum, length) => sum + Math.sign(length), 0);
  const meanLength = usualLength || lengths.reduce((sum, length) => sum + length, 0) / (filled || 1);
  const { start, value } = counts;
  for (let item = 0; item < documents.size; item++) {
    const saturation = K1 * (1 - B + (B * lengths[item]) / meanLength);
    for (let i = start[item]; i < start[item + 1]; i++) value[i] /= value[i] + saturation;
  }
  const postings = transpose({ ...counts, columns: terms.list.length });
  return { terms: dictionaryOf(terms.list), postings, filled, meanLength };
}
