import { norm } from './norm.ts';
import { Accumulator, type AnyMatrix, readScale } from './sparse-matrix.ts';
import { TopK } from './top-k.ts';

/** Positive values at distinct positions, in any order. */
export interface SparseVector {
  index: Uint32Array;
  value: Float64Array;
}

/** `value` is 1 throughout unless given. */
export function toVector(index: ArrayLike<number>, value?: ArrayLike<number>): SparseVector {
  return {
    index: new Uint32Array(index),
    value: value ? new Float64Array(value) : new Float64Array(index.length).fill(1),
  };
}

// One accumulator serves every call, which is safe because nothing here awaits.
let scratch = new Accumulator(0);

function withScratch<T>(size: number, use: (scratch: Accumulator) => T): T {
  if (scratch.sums.length < size) scratch = new Accumulator(size);
  try {
    return use(scratch);
  } finally {
    scratch.clear();
  }
}

/** The vector of what `fill` adds up, at positions below `size`. `fill` must not accumulate another. */
export function accumulate(size: number, fill: (into: Accumulator) => void): SparseVector {
  return withScratch(size, (into) => {
    fill(into);
    const { sums } = into;
    const index = into.touched.slice();
    const value = new Float64Array(index.length);
    for (let i = 0; i < index.length; i++) value[i] = sums[index[i]];
    return { index, value };
  });
}

/** Runs `use` on the vector in dense form. `use` must not accumulate. */
export function withDense<T>(vector: SparseVector, size: number, use: (dense: Float64Array) => T): T {
  return withScratch(size, (into) => {
    addWeighted(into, vector, 1);
    return use(into.sums);
  });
}

function addWeighted(into: Accumulator, { index, value }: SparseVector, weight: number): void {
  for (let i = 0; i < index.length; i++) into.add(index[i], weight * value[i]);
}

/** The weighted sum of vectors whose positions are below `size`. */
export function sumVectors(size: number, vectors: readonly SparseVector[], weights?: readonly number[]): SparseVector {
  return accumulate(size, (into) => vectors.forEach((vector, i) => addWeighted(into, vector, weights?.[i] ?? 1)));
}

/** The vector times the matrix: the sum of the matrix's rows, each weighted by the vector. */
export function multiply({ index, value }: SparseVector, matrix: AnyMatrix): SparseVector {
  return accumulate(matrix.columns, (into) => {
    for (let i = 0; i < index.length; i++) into.addRow(matrix, index[i], value[i]);
  });
}

/** The `k` largest entries among the positions that `admits` lets in, the largest first. */
export function takeTop({ index, value }: SparseVector, k: number, admits?: (at: number) => boolean): SparseVector {
  const top = new TopK(k);
  for (let i = 0; i < index.length; i++) {
    if (value[i] >= top.floor && (!admits || admits(index[i]))) top.offer(index[i], value[i]);
  }
  const ranked = top.ranked();
  const best = { index: new Uint32Array(ranked.length), value: new Float64Array(ranked.length) };
  for (let i = 0; i < ranked.length; i++) {
    best.index[i] = ranked[i].item;
    best.value[i] = ranked[i].score;
  }
  return best;
}

/** Changes each value. Entries that come out as 0 are dropped. */
export function mapValues(vector: SparseVector, change: (value: number, at: number) => number): SparseVector {
  const [index, value] = [new Uint32Array(vector.index.length), new Float64Array(vector.index.length)];
  let size = 0;
  for (let i = 0; i < vector.index.length; i++) {
    index[size] = vector.index[i];
    value[size] = change(vector.value[i], vector.index[i]);
    if (value[size] > 0) size++;
  }
  return { index: index.subarray(0, size), value: value.subarray(0, size) };
}

export function raiseTo(power: number, { index, value }: SparseVector): SparseVector {
  return { index, value: value.map((base) => base ** power) };
}

function divide({ index, value }: SparseVector, divisor: number): SparseVector {
  const quotients = new Float64Array(value.length);
  for (let i = 0; i < value.length; i++) quotients[i] = value[i] / divisor;
  return { index, value: quotients };
}

/** Scales a vector to length 1. */
export function normaliseL2(vector: SparseVector): SparseVector {
  return divide(vector, norm(vector.value));
}

/** Scales a vector so that its largest value is 1. */
export function normaliseMax(vector: SparseVector): SparseVector {
  let peak = 0;
  for (let i = 0; i < vector.value.length; i++) peak = Math.max(peak, vector.value[i]);
  return divide(vector, peak);
}

/** The dot product of a matrix's row and a dense vector. */
export function dotRow(matrix: AnyMatrix, row: number, dense: Float64Array): number {
  const { start, index, value } = matrix;
  let sum = 0;
  for (let i = start[row], end = start[row + 1]; i < end; i++) sum += value[i] * dense[index[i]];
  return sum * readScale(matrix);
}

/** The sum of a dense vector over the columns that a row holds, whatever their values. */
export function sumOverRow({ start, index }: AnyMatrix, row: number, dense: Float64Array): number {
  let sum = 0;
  for (let i = start[row], end = start[row + 1]; i < end; i++) sum += dense[index[i]];
  return sum;
}
