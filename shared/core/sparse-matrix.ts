import { sizeOf } from './strings.ts';

/** A sparse matrix by rows: row r holds `index[i]` and `value[i]` for i from `start[r]` up to `start[r + 1]`. */
export interface SparseMatrix {
  start: Uint32Array;
  /** Ascending within a row. */
  index: Uint32Array;
  value: Float32Array;
  columns: number;
}

/** Sums values by position and remembers which were touched, so that clearing costs no more than filling. */
export class Accumulator {
  readonly sums: Float64Array;
  readonly #touched: Uint32Array;
  #count = 0;

  constructor(size: number) {
    this.sums = new Float64Array(size);
    this.#touched = new Uint32Array(size);
  }

  /** Values that are not positive are ignored. */
  add(position: number, value: number): void {
    if (!(value > 0)) return;
    if (this.sums[position] === 0) this.#touched[this.#count++] = position;
    this.sums[position] += value;
  }

  addRow({ start, index, value }: SparseMatrix, row: number, weight: number): void {
    for (let i = start[row], end = start[row + 1]; i < end; i++) this.add(index[i], weight * value[i]);
  }

  /** A view that lasts until the next `clear`. */
  get touched(): Uint32Array {
    return this.#touched.subarray(0, this.#count);
  }

  clear(): void {
    while (this.#count) this.sums[this.#touched[--this.#count]] = 0;
  }
}

/** Builds a matrix row by row. What `fill` adds twice to a column is summed. */
export function buildMatrix(
  rows: number,
  columns: number,
  fill: (row: number, into: Accumulator) => void,
): SparseMatrix {
  const start = new Uint32Array(rows + 1);
  const into = new Accumulator(columns);
  let index = new Uint32Array(0);
  let value = new Float32Array(0);
  const resize = (size: number): void => {
    index = new Uint32Array(index.buffer.transfer(4 * size));
    value = new Float32Array(value.buffer.transfer(4 * size));
  };
  let size = 0;
  for (let row = 0; row < rows; row++) {
    fill(row, into);
    const touched = into.touched.sort();
    if (size + touched.length > index.length) resize(2 * (size + touched.length));
    for (let i = 0; i < touched.length; i++, size++) {
      index[size] = touched[i];
      value[size] = into.sums[touched[i]];
    }
    start[row + 1] = size;
    into.clear();
  }
  resize(size);
  return { start, index, value, columns };
}

/** Turns sizes stored at `start[i + 1]` into the positions where each run starts. */
export function cumulate(start: Uint32Array): Uint32Array {
  for (let i = 1; i < start.length; i++) start[i] += start[i - 1];
  return start;
}

export function transpose(matrix: SparseMatrix): SparseMatrix {
  const start = new Uint32Array(matrix.columns + 1);
  for (let i = 0; i < matrix.index.length; i++) start[matrix.index[i] + 1]++;
  const next = cumulate(start).slice();
  const index = new Uint32Array(matrix.index.length);
  const value = new Float32Array(matrix.index.length);
  const rows = sizeOf(matrix);
  for (let row = 0; row < rows; row++) {
    for (let i = matrix.start[row]; i < matrix.start[row + 1]; i++) {
      const at = next[matrix.index[i]]++;
      index[at] = row;
      value[at] = matrix.value[i];
    }
  }
  return { start, index, value, columns: rows };
}

/** The columns that a row holds, as a view. */
export function rowColumns({ start, index }: SparseMatrix, row: number): Uint32Array {
  return index.subarray(start[row], start[row + 1]);
}

export function readRow({ start, index, value }: SparseMatrix, row: number): Map<number, number> {
  const entries = new Map<number, number>();
  for (let i = start[row]; i < start[row + 1]; i++) entries.set(index[i], value[i]);
  return entries;
}

/** How many rows hold each column. */
export function columnSizes({ index, columns }: SparseMatrix): Uint32Array {
  const sizes = new Uint32Array(columns);
  for (let i = 0; i < index.length; i++) sizes[index[i]]++;
  return sizes;
}
