import { cumulate } from './sparse-matrix.ts';

/** 0, 1, 2 and so on. */
export function positions(count: number): Uint32Array {
  return new Uint32Array(count).map((_, i) => i);
}

/** A stable counting sort, by a key that is a whole number below `size`. */
export function orderBy(items: Uint32Array, size: number, getKey: (item: number) => number): Uint32Array {
  const keys = items.map(getKey);
  const next = new Uint32Array(size + 1);
  for (let i = 0; i < keys.length; i++) next[keys[i] + 1]++;
  cumulate(next);
  const ordered = new Uint32Array(items.length);
  for (let i = 0; i < keys.length; i++) ordered[next[keys[i]]++] = items[i];
  return ordered;
}
