import { seededRandom } from './hash.ts';
import { type SparseMatrix, transpose } from './sparse-matrix.ts';
import { sizeOf } from './strings.ts';

// Dense matrices here have `rank` columns, and are laid out by rows.

export interface SvdOptions {
  rank: number;
  rounds: number;
  /** Changes the iterate in place in each round, before its columns are made orthonormal. */
  adjust?: (iterate: Float64Array) => void;
}

/**
 * The U of a truncated SVD, by randomised subspace iteration: the leading left singular vectors, as columns. They
 * converge as `rounds` grows. Columns beyond the matrix's own rank are zeros.
 */
export function findLeftSingularVectors(matrix: SparseMatrix, { rank, rounds, adjust }: SvdOptions): Float64Array {
  const transposed = transpose(matrix);
  const random = seededRandom(1);
  let vectors: Float64Array = new Float64Array(sizeOf(matrix) * rank).map(() => random() - 0.5);
  for (let round = 0; round < rounds; round++) {
    vectors = multiplyDense(matrix, multiplyDense(transposed, vectors, rank), rank);
    adjust?.(vectors);
    orthonormalise(vectors, rank);
  }
  return vectors;
}

export function multiplyDense(sparse: SparseMatrix, dense: Float64Array, rank: number): Float64Array {
  const { start, index, value } = sparse;
  const product = new Float64Array(sizeOf(sparse) * rank);
  for (let row = 0, to = 0; to < product.length; row++, to += rank) {
    for (let i = start[row]; i < start[row + 1]; i++) {
      const weight = value[i];
      for (let d = 0, from = index[i] * rank; d < rank; d++) product[to + d] += weight * dense[from + d];
    }
  }
  return product;
}

/** Gram-Schmidt on the columns. One that depends on the earlier ones becomes zeros. */
function orthonormalise(matrix: Float64Array, rank: number): void {
  for (let column = 0; column < rank; column++) {
    const overlaps = new Float64Array(column);
    for (let at = 0; at < matrix.length; at += rank) {
      for (let d = 0; d < column; d++) overlaps[d] += matrix[at + d] * matrix[at + column];
    }
    let squares = 0;
    for (let at = 0; at < matrix.length; at += rank) {
      let rest = matrix[at + column];
      for (let d = 0; d < column; d++) rest -= overlaps[d] * matrix[at + d];
      matrix[at + column] = rest;
      squares += rest * rest;
    }
    const scale = squares > 1e-6 ? 1 / Math.sqrt(squares) : 0;
    for (let at = column; at < matrix.length; at += rank) matrix[at] *= scale;
  }
}
