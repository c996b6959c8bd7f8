import { expect, test } from 'vitest';
import { buildMatrix } from '../../shared/core/sparse-matrix.ts';
import { findLeftSingularVectors } from '../../shared/core/svd.ts';

const toMatrix = (rows) =>
  buildMatrix(rows.length, rows[0].length, (row, into) => rows[row].forEach((value, i) => into.add(i, value)));

/** As rows. A singular vector's sign is arbitrary, so each is turned to start with a positive number. */
function decompose(rows, rank) {
  const vectors = findLeftSingularVectors(toMatrix(rows), { rank, rounds: 100 });
  return rows.map((_, row) => Array.from({ length: rank }, (__, d) => vectors[row * rank + d] * Math.sign(vectors[d])));
}

const near = (rows) => rows.map((row) => row.map((value) => expect.closeTo(value, 4)));

test('the leading singular vectors are those of numpy.linalg.svd, in order', () => {
  const matrix = [
    [3, 1, 0, 0, 2],
    [2, 2, 0, 1, 0],
    [0, 1, 4, 0, 0],
    [0, 0, 3, 2, 1],
    [1, 0, 0, 5, 0],
    [4, 0, 1, 0, 1],
  ];
  expect(decompose(matrix, 3)).toEqual(
    near([
      [0.39785, 0.49027, 0.00166],
      [0.33777, 0.1832, -0.118],
      [0.27989, -0.296, 0.70095],
      [0.38903, -0.43727, 0.28157],
      [0.50815, -0.46807, -0.63439],
      [0.48961, 0.47766, 0.11404],
    ]),
  );
});

test('a matrix of rank 1 has one singular vector, and zeros for the rest', () => {
  // The outer product of (1, 2, 2) and (3, 4).
  const matrix = [1, 2, 2].map((value) => [3 * value, 4 * value]);
  expect(decompose(matrix, 3)).toEqual(near([1, 2, 2].map((value) => [value / 3, 0, 0])));
});
