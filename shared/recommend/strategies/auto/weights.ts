import type { Accumulator, SparseMatrix } from '../../../core/sparse-matrix.ts';
import { gather, type Vector } from './vector.ts';

/** A sparse matrix of weights from 0 to 1, in half the bytes of a `Sparse`, since a cold function has to load it. */
export interface Weights {
  start: Uint32Array;
  /** The column in the high bits, and the weight in the `bits` that are left. */
  entries: Uint32Array;
  bits: number;
  columns: number;
}

export function weightsOf({ start, index, value, columns }: SparseMatrix): Weights {
  const bits = Math.min(16, Math.clz32(columns));
  const full = (1 << bits) - 1;
  const entries = new Uint32Array(index.length);
  for (let i = 0; i < index.length; i++) entries[i] = (index[i] << bits) | Math.ceil(Math.min(1, value[i]) * full);
  return { start, entries, bits, columns };
}

export function columnsIn({ start, entries, bits }: Weights, row: number): Uint32Array {
  return entries.subarray(start[row], start[row + 1]).map((entry) => entry >>> bits);
}

export function addRow(into: Accumulator, { start, entries, bits }: Weights, row: number, weight: number): void {
  const full = (1 << bits) - 1;
  const step = weight / full;
  for (let i = start[row], end = start[row + 1]; i < end; i++)
    into.add(entries[i] >>> bits, step * (entries[i] & full));
}

/** The sum of a matrix's rows, each weighted by the vector. */
export function times({ index, value }: Vector, matrix: Weights): Vector {
  return gather(matrix.columns, (into) => index.forEach((row, i) => addRow(into, matrix, row, value[i])));
}

export function dotRow({ start, entries, bits }: Weights, row: number, dense: Float64Array): number {
  const full = (1 << bits) - 1;
  let sum = 0;
  for (let i = start[row], end = start[row + 1]; i < end; i++) sum += (entries[i] & full) * dense[entries[i] >>> bits];
  return sum / full;
}

/** The sum of `dense` over a row's columns, whatever their weights. */
export function sumRow({ start, entries, bits }: Weights, row: number, dense: Float64Array): number {
  let sum = 0;
  for (let i = start[row], end = start[row + 1]; i < end; i++) sum += dense[entries[i] >>> bits];
  return sum;
}

/** For some columns alone: the summed weights of the vector's rows that hold them. `placeOf` numbers them from 1. */
export function tally(
  vector: Vector,
  { start, entries, bits }: Weights,
  placeOf: Float64Array,
  size: number,
): number[] {
  const sums = new Float64Array(size + 1);
  for (let n = 0; n < vector.index.length; n++) {
    const [row, weight] = [vector.index[n], vector.value[n]];
    for (let i = start[row], end = start[row + 1]; i < end; i++) {
      const place = placeOf[entries[i] >>> bits];
      if (place) sums[place] += weight;
    }
  }
  return Array.from(sums.subarray(1));
}
