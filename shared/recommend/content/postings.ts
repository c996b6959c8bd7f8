import type { SparseMatrix } from '../../core/sparse-matrix.ts';
import { sizeOf } from '../../core/strings.ts';

/** A sparse matrix of weights below 1 in a third of the bytes, so that a cold function loads it quickly. */
export interface PackedPostings extends Pick<SparseMatrix, 'start' | 'columns'> {
  /** For each entry: the gap from the row's last column, 7 bits to a byte, then its weight in a byte. */
  bytes: Uint8Array;
  /** Where each row's bytes start. */
  offsets: Uint32Array;
}

const LEVELS = 255;

export function packPostings({ start, index, value, columns }: SparseMatrix): PackedPostings {
  const offsets = new Uint32Array(sizeOf({ start }));
  const bytes = new Uint8Array(6 * index.length);
  let at = 0;
  for (let row = 0; row < offsets.length; row++) {
    offsets[row] = at;
    for (let i = start[row], last = 0; i < start[row + 1]; last = index[i++]) {
      let gap = index[i] - last;
      for (; gap > 127; gap >>>= 7) bytes[at++] = gap | 128;
      bytes[at++] = gap;
      bytes[at++] = Math.max(1, Math.round(LEVELS * value[i]));
    }
  }
  return { start, columns, offsets, bytes: bytes.slice(0, at) };
}

const unpacked = new WeakMap<PackedPostings, SparseMatrix>();

/** The matrix, with these rows and those asked for earlier filled in. The others take no memory until they are. */
export function unpackRows(packed: PackedPostings, rows: Iterable<number>): SparseMatrix {
  const { start, columns, offsets, bytes } = packed;
  if (!unpacked.has(packed)) {
    const size = start[offsets.length];
    unpacked.set(packed, { start, index: new Uint32Array(size), value: new Float32Array(size), columns });
  }
  const postings = unpacked.get(packed)!;
  const { index, value } = postings;
  for (const row of rows) {
    if (value[start[row]]) continue;
    for (let i = start[row], at = offsets[row], column = 0; i < start[row + 1]; i++) {
      let shift = 0;
      for (; bytes[at] > 127; shift += 7) column += (bytes[at++] & 127) << shift;
      index[i] = column += bytes[at++] << shift;
      value[i] = bytes[at++] / LEVELS;
    }
  }
  return postings;
}
