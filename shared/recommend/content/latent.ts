import { seededRandom } from '../../core/hash.ts';
import { columnSizes, type SparseMatrix, buildMatrix, transpose } from '../../core/sparse-matrix.ts';
import { sizeOf } from '../../core/strings.ts';
import { norm } from '../../core/cosine.ts';
import { bm25Idf, type TermWeights } from './term-index.ts';
import {
  addVector,
  centre,
  FINE,
  averageVectors,
  scaleTo,
  type DenseVectors,
  buildVectors,
} from '../../core/dense-vectors.ts';

/** A catalogue's latent topics: terms that occur in the same kind of document have similar vectors. */
export interface LatentSpace {
  /** By row of the term index: its place in `terms`, or -1 for a term that the sample lacked. */
  places: Int32Array;
  terms: DenseVectors;
  /** The mean direction of the documents. */
  mean: Float64Array;
}

export const NO_SPACE: LatentSpace = {
  places: new Int32Array(0),
  terms: buildVectors(FINE, 0, 0, () => undefined),
  mean: new Float64Array(0),
};

const DIMENSIONS = 48;
/** The space is fitted on evenly spaced documents that have at most this many postings, and number at most so many. */
const [SAMPLE_POSTINGS, SAMPLE_DOCUMENTS] = [1_000_000, 40_000];
const ORTHOGONAL_ROUNDS = 3;
const FREE_ROUNDS = 1;
/** A term's vector keeps this power of its length: frequent terms have long ones, and would drown the telling terms. */
const LENGTH_KEPT = 0.25;

/**
 * Randomised subspace iteration, as in a truncated SVD of the TF-IDF matrix: documents are sums of their terms, and
 * terms of their documents, in turn. The last round leaves the directions free, which weights each by its singular
 * value, so that broad subjects count for more than narrow ones whatever the number of dimensions.
 */
export function fitSpace(catalogue: TermWeights): LatentSpace {
  const { places, byDocument } = sampleDocuments(catalogue);
  const byTerm = transpose(byDocument);
  const random = seededRandom(1);
  let documents = new Float64Array(sizeOf(byDocument) * DIMENSIONS).map(() => random() - 0.5);
  for (let round = 0; round < ORTHOGONAL_ROUNDS + FREE_ROUNDS; round++) {
    documents = multiply(byDocument, multiply(byTerm, documents));
    const mean = meanDirectionOf(documents);
    for (let row = 0; row < sizeOf(byDocument); row++) centre(rowAt(documents, row), mean);
    if (round < ORTHOGONAL_ROUNDS) orthonormalise(documents);
  }
  const sums = multiply(byTerm, documents);
  const lengths = Float64Array.from({ length: sizeOf(byTerm) }, (_, row) => norm(rowAt(sums, row)));
  const longest = lengths.reduce((a, b) => Math.max(a, b), 1e-9);
  lengths.forEach((length, row) => scaleTo((length / longest) ** LENGTH_KEPT, rowAt(sums, row)));
  const terms = buildVectors(FINE, lengths.length, DIMENSIONS, (row) => rowAt(sums, row));
  return { places, terms, mean: meanDirectionOf(multiply(byDocument, sums)) };
}

/** Adds a term of the index, with its TF-IDF weight, to a document's vector, which `centre` then finishes. */
export function addTerm(vector: Float64Array, { places, terms }: LatentSpace, row: number, weight: number): void {
  if (row >= 0 && row < places.length && places[row] >= 0) addVector(vector, terms, places[row], weight);
}

/** The TF-IDF matrix of a sample, with documents of length 1 and a column for each term that they have. */
function sampleDocuments({ weights, filled }: TermWeights): { places: Int32Array; byDocument: SparseMatrix } {
  const { start, index, value, columns } = weights;
  const stride = Math.ceil(Math.max(index.length / SAMPLE_POSTINGS, filled / SAMPLE_DOCUMENTS, 1));
  const frequencies = columnSizes(weights);
  const places = new Int32Array(columns).fill(-1);
  let used = 0;
  const sample = buildMatrix(Math.ceil(sizeOf(weights) / stride), columns, (document, into) => {
    const [from, to] = start.subarray(document * stride);
    const tfidf = value.slice(from, to).map((weight, i) => weight * bm25Idf(frequencies[index[from + i]], filled));
    const length = norm(tfidf);
    index.subarray(from, to).forEach((term, i) => {
      if (places[term] < 0) places[term] = used++;
      into.add(places[term], tfidf[i] / length);
    });
  });
  return { places, byDocument: { ...sample, columns: used } };
}

// The dense matrices below have `DIMENSIONS` columns, and are laid out by rows.

function rowAt(matrix: Float64Array, row: number): Float64Array {
  return matrix.subarray(row * DIMENSIONS, (row + 1) * DIMENSIONS);
}

function meanDirectionOf(matrix: Float64Array): Float64Array {
  return averageVectors(
    buildVectors(FINE, matrix.length / DIMENSIONS, DIMENSIONS, (row) => scaleTo(1, rowAt(matrix, row))),
  );
}

function multiply(sparse: SparseMatrix, dense: Float64Array): Float64Array<ArrayBuffer> {
  const { start, index, value } = sparse;
  const product = new Float64Array(sizeOf(sparse) * DIMENSIONS);
  for (let row = 0, to = 0; to < product.length; row++, to += DIMENSIONS) {
    for (let i = start[row]; i < start[row + 1]; i++) {
      const weight = value[i];
      for (let d = 0, from = index[i] * DIMENSIONS; d < DIMENSIONS; d++) product[to + d] += weight * dense[from + d];
    }
  }
  return product;
}

/** Gram-Schmidt on the columns. One that depends on the earlier ones, as in a tiny catalogue, becomes zeros. */
function orthonormalise(matrix: Float64Array): void {
  for (let column = 0; column < DIMENSIONS; column++) {
    const overlaps = new Float64Array(column);
    for (let at = 0; at < matrix.length; at += DIMENSIONS) {
      for (let d = 0; d < column; d++) overlaps[d] += matrix[at + d] * matrix[at + column];
    }
    let squares = 0;
    for (let at = 0; at < matrix.length; at += DIMENSIONS) {
      let rest = matrix[at + column];
      for (let d = 0; d < column; d++) rest -= overlaps[d] * matrix[at + d];
      matrix[at + column] = rest;
      squares += rest * rest;
    }
    const scale = squares > 1e-6 ? 1 / Math.sqrt(squares) : 0;
    for (let at = column; at < matrix.length; at += DIMENSIONS) matrix[at] *= scale;
  }
}
