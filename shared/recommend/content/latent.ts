import { columnSizes, type SparseMatrix, buildMatrix, transpose } from '../../core/sparse-matrix.ts';
import { sizeOf } from '../../core/strings.ts';
import { norm } from '../../core/norm.ts';
import { findLeftSingularVectors, multiplyDense } from '../../core/svd.ts';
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
const ROUNDS = 3;
/** A term's vector keeps this power of its length: frequent terms have long ones, and would drown the rare terms. */
const LENGTH_KEPT = 0.25;

/**
 * Latent semantic analysis: a truncated SVD of the TF-IDF matrix, with the documents centred in each round. One more
 * round without orthonormalising weights each direction by its singular value, so that broad subjects count for more
 * than narrow ones whatever the number of dimensions.
 */
export function fitLatentSpace(catalogue: TermWeights): LatentSpace {
  const { places, byDocument } = sampleDocuments(catalogue);
  const byTerm = transpose(byDocument);
  const basis = findLeftSingularVectors(byDocument, { rank: DIMENSIONS, rounds: ROUNDS, adjust: centreRows });
  const documents = multiply(byDocument, multiply(byTerm, basis));
  centreRows(documents);
  const sums = multiply(byTerm, documents);
  const lengths = Float64Array.from({ length: sizeOf(byTerm) }, (_, row) => norm(rowAt(sums, row)));
  const longest = lengths.reduce((a, b) => Math.max(a, b), 1e-9);
  lengths.forEach((length, row) => scaleTo((length / longest) ** LENGTH_KEPT, rowAt(sums, row)));
  const terms = buildVectors(FINE, lengths.length, DIMENSIONS, (row) => rowAt(sums, row));
  return { places, terms, mean: findMeanDirection(multiply(byDocument, sums)) };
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

function findMeanDirection(matrix: Float64Array): Float64Array {
  return averageVectors(
    buildVectors(FINE, matrix.length / DIMENSIONS, DIMENSIONS, (row) => scaleTo(1, rowAt(matrix, row))),
  );
}

function centreRows(matrix: Float64Array): void {
  const mean = findMeanDirection(matrix);
  for (let row = 0; row < matrix.length / DIMENSIONS; row++) centre(rowAt(matrix, row), mean);
}

function multiply(sparse: SparseMatrix, dense: Float64Array): Float64Array {
  return multiplyDense(sparse, dense, DIMENSIONS);
}
