import { type AnyMatrix, readScale } from './sparse-matrix.ts';

/** The first position from `low` up to `high` that is not before what is sought, by bisection. */
export function bisect(low: number, high: number, isBefore: (position: number) => boolean): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Where a sparse matrix keeps a cell in its `index` and `value`, or -1. */
export function findCell({ start, index }: AnyMatrix, row: number, column: number): number {
  const at = bisect(start[row], start[row + 1], (i) => index[i] < column);
  return at < start[row + 1] && index[at] === column ? at : -1;
}

/** The value of a cell, or 0. */
export function valueAt(matrix: AnyMatrix, row: number, column: number): number {
  const at = findCell(matrix, row, column);
  return at < 0 ? 0 : matrix.value[at] * readScale(matrix);
}
