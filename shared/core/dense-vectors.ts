import { norm } from './norm.ts';

/** Dense vectors of at most length 1, laid end to end in fixed point. An item without a vector has zeros. */
export interface DenseVectors {
  dimensions: number;
  values: Int8Array | Int16Array;
  /** What stands for 1. */
  one: number;
}

/** The values of `one` that fit in a byte, and in two. */
export const [COARSE, FINE] = [127, 32_767];

export function buildVectors(
  one: number,
  size: number,
  dimensions: number,
  vectorFor: (item: number) => Float64Array | undefined,
): DenseVectors {
  const values = new (one === COARSE ? Int8Array : Int16Array)(size * dimensions);
  for (let item = 0; item < size; item++) {
    const vector = vectorFor(item);
    if (vector) for (let d = 0; d < dimensions; d++) values[item * dimensions + d] = Math.round(one * vector[d]);
  }
  return { dimensions, values, one };
}

/** The vectors of some items in their order, and then zeros up to `size`. */
export function selectVectors(
  { dimensions, values, one }: DenseVectors,
  items: Uint32Array,
  size: number,
): DenseVectors {
  const gathered = buildVectors(one, size, dimensions, () => undefined);
  items.forEach((item, i) =>
    gathered.values.set(values.subarray(item * dimensions, (item + 1) * dimensions), i * dimensions),
  );
  return gathered;
}

export function countVectors({ dimensions, values }: DenseVectors): number {
  return dimensions && values.length / dimensions;
}

/** Adds `weight` times an item's vector to `sum`. */
export function addVector(
  sum: Float64Array,
  { dimensions, values, one }: DenseVectors,
  item: number,
  weight = 1,
): Float64Array {
  const scale = weight / one;
  for (let d = 0, at = item * dimensions; d < dimensions; d++) sum[d] += scale * values[at + d];
  return sum;
}

export function vectorAt(vectors: DenseVectors, item: number): Float64Array {
  return addVector(new Float64Array(vectors.dimensions), vectors, item);
}

export function hasVector({ dimensions, values }: DenseVectors, item: number): boolean {
  for (let d = 0; d < dimensions; d++) if (values[item * dimensions + d]) return true;
  return false;
}

export function dot(vector: Float64Array, { dimensions, values, one }: DenseVectors, item: number): number {
  let sum = 0;
  for (let d = 0, at = item * dimensions; d < dimensions; d++) sum += vector[d] * values[at + d];
  return sum / one;
}

/** Scales a vector in place. Zeros stay zeros. */
export function scaleTo(length: number, vector: Float64Array): Float64Array {
  const now = norm(vector);
  const scale = now > 1e-10 ? length / now : 0;
  for (let d = 0; d < vector.length; d++) vector[d] *= scale;
  return vector;
}

/** Turns a vector, in place, into its direction as seen from the mean direction, which says what sets it apart. */
export function centre(vector: Float64Array, mean: Float64Array, length = 1): Float64Array {
  const now = norm(vector);
  for (let d = 0; d < vector.length; d++) vector[d] -= now * mean[d];
  return scaleTo(length, vector);
}

/** The mean of the vectors that are not zero. */
export function averageVectors(vectors: DenseVectors): Float64Array {
  const sum = new Float64Array(vectors.dimensions);
  let count = 0;
  for (let item = countVectors(vectors) - 1; item >= 0; item--) {
    if (!hasVector(vectors, item)) continue;
    addVector(sum, vectors, item);
    count++;
  }
  return sum.map((total) => total / (count || 1));
}
