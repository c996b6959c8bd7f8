import {
  columnSizes,
  pruneRows,
  quantise,
  type QuantisedMatrix,
  type SparseMatrix,
  transpose,
} from '../../core/sparse-matrix.ts';
import { multiply, normaliseL2, type SparseVector, takeTop } from '../../core/sparse-vector.ts';
import { sizeOf } from '../../core/strings.ts';

/**
 * An inverted index of unit TF-IDF vectors, pruned so that a search takes bounded time. Its documents may be users,
 * resources or tags, and its terms tags, resources or words.
 */
export interface TfIdfIndex {
  /** By term: how many documents have it. */
  documentFrequency: Uint32Array;
  /** How many documents have any term. */
  documents: number;
  /** Term by document, for the documents in which the term weighs most. */
  postings: QuantisedMatrix;
}

export interface IndexedDocuments {
  index: TfIdfIndex;
  /** Document by term, for each document's main terms. */
  vectors: QuantisedMatrix;
}

const MAX_DOCUMENT_TERMS = 256;
const MAX_POSTINGS = 300;
const MAX_QUERY_TERMS = 64;

const tf = Math.sqrt;

/** Positive also for a term that every document has, as happens in a small app. */
function idf(documents: number, documentFrequency: number): number {
  return Math.log(1 + documents / (1 + documentFrequency));
}

/**
 * `counts` is document by term. `staticRank` says which documents a long list of postings should rather keep. A count
 * below 1 takes the room of a whole one in its vector, or scaling to length 1 could restore its weight.
 */
export function indexDocuments(counts: SparseMatrix, staticRank = (_document: number): number => 1): IndexedDocuments {
  const documentFrequency = columnSizes(counts);
  const vectors = pruneRows(counts, MAX_DOCUMENT_TERMS, (count, term) => count - 1 / (1 + documentFrequency[term]));
  const { start, index, value } = vectors;
  const documents = start.reduce((sum, end, i) => sum + Number(i > 0 && end > start[i - 1]), 0);
  const idfs = new Float32Array(documentFrequency).map((count) => idf(documents, count));
  for (let row = 0; row < sizeOf(vectors); row++) {
    let squares = 0;
    for (let i = start[row]; i < start[row + 1]; i++) {
      squares += (tf(Math.max(1, value[i])) * idfs[index[i]]) ** 2;
      value[i] = tf(value[i]) * idfs[index[i]];
    }
    for (let i = start[row]; i < start[row + 1]; i++) value[i] /= Math.sqrt(squares);
  }
  const postings = pruneRows(transpose(vectors), MAX_POSTINGS, (weight, document) => weight * staticRank(document));
  return { index: { documentFrequency, documents, postings: quantise(postings) }, vectors: quantise(vectors) };
}

/** Counts of terms as a unit TF-IDF vector. A term that no document has weighs least. */
export function tfIdf({ documentFrequency, documents }: TfIdfIndex, { index, value }: SparseVector): SparseVector {
  const weigh = (count: number, i: number): number =>
    tf(count) * idf(documents, documentFrequency[index[i]] || documents);
  return normaliseL2({ index, value: value.map(weigh) });
}

/** The TF-IDF vector of some counts, cut to the heaviest terms that the index has. */
export function queryVector(index: TfIdfIndex, counts: SparseVector): SparseVector {
  return takeTop(tfIdf(index, counts), MAX_QUERY_TERMS, (term) => index.documentFrequency[term] > 0);
}

/** The documents' cosines with some counts. One that was pruned from a list of postings comes out too low. */
export function search(index: TfIdfIndex, counts: SparseVector): SparseVector {
  return multiply(queryVector(index, counts), index.postings);
}

/** Whether a search may miss a document that has one of the query's terms. */
export function isPruned({ documentFrequency }: TfIdfIndex, query: SparseVector): boolean {
  return query.index.some((term) => documentFrequency[term] > MAX_POSTINGS);
}
