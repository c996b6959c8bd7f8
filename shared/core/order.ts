import { cumulate } from './sparse-matrix.ts';

/** 0, 1, 2 and so on. */
export function positions(count: number): Uint32Array {
  return new Uint32Array(count).map((_, i) => i);
}

/** Sorts items by a whole number below `size`, in linear time. Those with the same key keep their order. */
export function orderBy(items: Uint32Array, size: number, keyOf: (item: number) => number): Uint32Array {
  const keys = items.map(keyOf);
  const next = new Uint32Array(size + 1);
  for (let i = 0; i < keys.length; i++) next[keys[i] + 1]++;
  cumulate(next);
  const ordered = new Uint32Array(items.length);
  for (let i = 0; i < keys.length; i++) ordered[next[keys[i]]++] = items[i];
  return ordered;
}
