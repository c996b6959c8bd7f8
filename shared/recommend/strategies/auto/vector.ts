import { Accumulator } from '../../../core/sparse-matrix.ts';
import { norm } from '../../../core/cosine.ts';
import { TopK } from '../../../core/top-k.ts';

/** Positive values at distinct positions, in no order. */
export interface Vector {
  index: number[];
  value: number[];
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

/** The vector of what `fill` adds up. */
export function gather(size: number, fill: (into: Accumulator) => void): Vector {
  return withScratch(size, (into) => {
    fill(into);
    const { touched, sums } = into;
    const vector: Vector = { index: [], value: [] };
    for (let i = 0; i < touched.length; i++) {
      vector.index.push(touched[i]);
      vector.value.push(sums[touched[i]]);
    }
    return vector;
  });
}

/** Lends a vector in dense form. `use` must not gather. */
export function withDense<T>(vector: Vector, size: number, use: (dense: Float64Array) => T): T {
  return withScratch(size, (into) => {
    addVector(into, vector);
    return use(into.sums);
  });
}

export function addVector(into: Accumulator, { index, value }: Vector, weight = 1): void {
  for (let i = 0; i < index.length; i++) into.add(index[i], weight * value[i]);
}

export function sumOf(size: number, vectors: Vector[]): Vector {
  return gather(size, (into) => vectors.forEach((vector) => addVector(into, vector)));
}

export function peakOf({ value }: Vector): number {
  return value.reduce((a, b) => Math.max(a, b), 0);
}

/** The k largest values among the positions that `admits` lets in, the largest first. */
export function strongest({ index, value }: Vector, k: number, admits?: (position: number) => boolean): Vector {
  const top = new TopK(k);
  for (let i = 0; i < index.length; i++) {
    if (value[i] >= top.floor && (!admits || admits(index[i]))) top.offer(index[i], value[i]);
  }
  const ranked = top.ranked();
  return { index: ranked.map(({ item }) => item), value: ranked.map(({ score }) => score) };
}

export function unit(vector: Vector): Vector {
  const length = norm(vector.value);
  return { index: vector.index, value: vector.value.map((value) => value / length) };
}

/** Each value to a power, which favours the largest. */
export function raise({ index, value }: Vector, power: number): Vector {
  return { index, value: value.map((base) => base ** power) };
}
