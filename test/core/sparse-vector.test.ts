import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildMatrix, pruneRows, quantise, readRow } from '../../shared/core/sparse-matrix.ts';
import { dotRow, multiply, takeTop, toVector, withDense } from '../../shared/core/sparse-vector.ts';

const SIZE = 6;
const dense = fc.array(
  fc.nat(100).map((n) => (n % 3 ? n / 100 : 0)),
  { minLength: SIZE, maxLength: SIZE },
);
const square = fc.array(dense, { minLength: SIZE, maxLength: SIZE });
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const toMatrix = (rows) => buildMatrix(SIZE, SIZE, (row, into) => rows[row].forEach((value, i) => into.add(i, value)));
const toSparse = (values) =>
  toVector(
    [...values.keys()].filter((i) => values[i]),
    values.filter(Boolean),
  );
const largest = (values, k) =>
  values
    .filter(Boolean)
    .sort((a, b) => b - a)
    .slice(0, k);

test.each([
  ['in full', toMatrix, 1e-6],
  ['quantised', (rows) => quantise(toMatrix(rows)), SIZE / 510],
])('products with a matrix %s are those of dense arithmetic', async (_, convert, tolerance) => {
  const property = fc.property(square, dense, (rows, values) => {
    const [matrix, vector] = [convert(rows), toSparse(values)];
    const left = withDense(multiply(vector, matrix), SIZE, (sums) => [...sums.subarray(0, SIZE)]);
    const right = withDense(vector, SIZE, (sums) => rows.map((__, row) => dotRow(matrix, row, sums)));
    rows.forEach((row, i) => {
      const column = rows.map((other) => other[i]);
      expect(Math.abs(left[i] - dot(values, column))).toBeLessThan(tolerance);
      expect(Math.abs(right[i] - dot(values, row))).toBeLessThan(tolerance);
    });
  });
  await fc.assert(property, { seed: 1 });
});

test('the top of a vector, and a pruned row, hold the largest values', async () => {
  const property = fc.property(square, fc.integer({ min: 1, max: SIZE }), (rows, k) => {
    expect([...takeTop(toSparse(rows[0]), k).value]).toEqual(largest(rows[0], k));
    const pruned = pruneRows(toMatrix(rows), k, (value) => value);
    rows.forEach((row, i) => {
      expect(largest([...readRow(pruned, i).values()], SIZE)).toEqual(largest(row, k).map(Math.fround));
    });
  });
  await fc.assert(property, { seed: 1 });
});
