import { type SparseMatrix, buildMatrix, quantise, type QuantisedMatrix, transpose } from '../../core/sparse-matrix.ts';
import { type Dictionary, buildDictionary, Numbering, sizeOf } from '../../core/strings.ts';
import { trustedCountsArtifact } from '../../model/confirmed-tags.ts';
import type { Artifact } from '../../model/model.ts';
import { isStopWord, stem } from '../../core/terms.ts';
import { forEachWord } from '../../core/words.ts';
import { type Documents, listDocuments, freshDocuments } from './documents.ts';
import { memoiseFresh } from './segments.ts';

export interface TermWeights {
  terms: Dictionary;
  /** Document by term: BM25's saturated term frequency, which is below 1. */
  weights: SparseMatrix;
  /** How many documents have a term. */
  filled: number;
  /** In terms, over those documents. */
  meanLength: number;
}

export interface TermIndex extends Omit<TermWeights, 'weights'> {
  /** The weights, term by document. */
  postings: QuantisedMatrix;
}

/** BM25's parameters. */
const [K1, B] = [1.2, 0.75];
/** Further distinct words of a catalogue are not indexed. */
const MAX_WORDS = 2 ** 22;

/** Other artifacts are built from it, and it is not stored. */
export const termWeightsArtifact: Artifact<TermWeights> = {
  name: 'term-weights',
  version: 1,
  scope: 'target',
  build: async (model, system) =>
    weighTerms({ ...(await listDocuments(model, system)), tags: await model.artifact(trustedCountsArtifact, system) }),
};

export const termIndexArtifact: Artifact<TermIndex> = {
  name: 'term-index',
  version: 3,
  scope: 'target',
  build: async (model, system) => invert(await model.artifact(termWeightsArtifact, system)),
};

/** The fresh resources' weights, which compare with those of the model's. */
export const freshTermWeights = memoiseFresh((fresh, { meanLength }: TermIndex) =>
  weighTerms(freshDocuments(fresh), meanLength),
);

export const freshTermIndex = memoiseFresh((fresh, index: TermIndex) => invert(freshTermWeights(fresh, index)));

/** BM25's inverse document frequency. */
export function bm25Idf(documentsWithTerm: number, documents: number): number {
  return Math.log(1 + (documents - documentsWithTerm + 0.5) / (documentsWithTerm + 0.5));
}

/** How many documents have the term in a row, which may be -1. */
export function frequencyAt({ postings: { start } }: TermIndex, row: number): number {
  return row < 0 ? 0 : start[row + 1] - start[row];
}

function invert({ weights, ...rest }: TermWeights): TermIndex {
  return { ...rest, postings: quantise(transpose(weights)) };
}

function weighTerms(documents: Documents, usualLength = 0): TermWeights {
  const terms = new Numbering();
  // One look-up for each word, in place of three: stop word, stem and number.
  const numbers = new Map<string, number>();
  const forEachNumber = (phrase: string, visit: (number: number) => void): void =>
    forEachWord(phrase, (word) => {
      let number = numbers.get(word);
      if (number === undefined) {
        if (numbers.size === MAX_WORDS) return;
        numbers.set(word, (number = isStopWord(word) ? -1 : terms.intern(stem(word))));
      }
      if (number >= 0) visit(number);
    });

  const { size, textAt, tags, tagNames, characters } = documents;
  const columns = Math.min(characters, MAX_WORDS);
  const tagTerms = buildMatrix(tagNames.length, columns, (tag, into) =>
    forEachNumber(tagNames[tag], (number) => into.add(number, 1)),
  );
  const counts = buildMatrix(size, columns, (item, into) => {
    forEachNumber(textAt(item), (number) => into.add(number, 1));
    for (let i = tags.start[item]; i < tags.start[item + 1]; i++) into.addRow(tagTerms, tags.index[i], tags.value[i]);
  });
  return { terms: buildDictionary(terms.list), ...saturate({ ...counts, columns: terms.list.length }, usualLength) };
}

/** Turns counts into weights, in place. */
function saturate(counts: SparseMatrix, usualLength: number): Omit<TermWeights, 'terms'> {
  const { start, value } = counts;
  const lengths = new Float32Array(sizeOf(counts));
  for (let item = 0; item < lengths.length; item++) {
    for (let i = start[item]; i < start[item + 1]; i++) lengths[item] += value[i];
  }
  const filled = lengths.reduce((sum, length) => sum + Math.sign(length), 0);
  const meanLength = usualLength || lengths.reduce((sum, length) => sum + length, 0) / (filled || 1);
  lengths.forEach((length, item) => {
    const saturation = K1 * (1 - B + (B * length) / meanLength);
    for (let i = start[item]; i < start[item + 1]; i++) value[i] /= value[i] + saturation;
  });
  return { weights: counts, filled, meanLength };
}
