import { sizeOf } from './strings.ts';
import { TopK } from './top-k.ts';

/** Compressed sparse rows: row r holds `index[i]` and `value[i]` for i from `start[r]` up to `start[r + 1]`. */
export interface SparseMatrix<Values extends Float32Array | Uint8Array = Float32Array> {
  start: Uint32Array;
  /** Ascending within a row. */
  index: Uint32Array;
  value: Values;
  columns: number;
}

/** Values from 0 to 1 in a byte each, so that a cold function loads the matrix sooner. */
export type QuantisedMatrix = SparseMatrix<Uint8Array>;
export type AnyMatrix = SparseMatrix<Float32Array | Uint8Array>;

const LEVELS = 255;

/** No entry is rounded down to 0. */
export function quantise(matrix: SparseMatrix): QuantisedMatrix {
  const value = new Uint8Array(matrix.value.length);
  for (let i = 0; i < value.length; i++) value[i] = Math.max(1, Math.round(LEVELS * matrix.value[i]));
  return { ...matrix, value };
}

/** What a stored value of 1 stands for. */
export function readScale({ value }: AnyMatrix): number {
  return value.BYTES_PER_ELEMENT === 1 ? 1 / LEVELS : 1;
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

  addRow(matrix: AnyMatrix, row: number, weight: number): void {
    const { start, index, value } = matrix;
    const scale = weight * readScale(matrix);
    for (let i = start[row], end = start[row + 1]; i < end; i++) this.add(index[i], scale * value[i]);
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

/** A copy with at most `limit` entries in a row: those that `rank` puts highest. */
export function pruneRows(
  matrix: SparseMatrix,
  limit: number,
  rank: (value: number, column: number) => number,
): SparseMatrix {
  const start = cumulate(matrix.start.map((end, i) => (i ? Math.min(limit, end - matrix.start[i - 1]) : 0)));
  const index = new Uint32Array(start[sizeOf(matrix)]);
  const value = new Float32Array(index.length);
  for (let row = 0; row < sizeOf(matrix); row++) {
    const [from, to] = [matrix.start[row], matrix.start[row + 1]];
    let kept: Uint32Array | undefined;
    if (to - from > limit) {
      const top = new TopK(limit);
      for (let i = from; i < to; i++) top.offer(i, rank(matrix.value[i], matrix.index[i]));
      kept = Uint32Array.from(top.ranked(), ({ item }) => item).sort();
    }
    for (let n = 0, at = start[row]; at < start[row + 1]; n++, at++) {
      const i = kept ? kept[n] : from + n;
      index[at] = matrix.index[i];
      value[at] = matrix.value[i];
    }
  }
  return { start, index, value, columns: matrix.columns };
}

/** The columns that a row holds, as a view. */
export function rowColumns({ start, index }: AnyMatrix, row: number): Uint32Array {
  return index.subarray(start[row], start[row + 1]);
}

/** How many entries a row has, or how many bytes a string. */
export function rowSize({ start }: Pick<SparseMatrix, 'start'>, row: number): number {
  return start[row + 1] - start[row];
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
