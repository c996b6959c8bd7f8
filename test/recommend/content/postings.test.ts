import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRow } from '../../../shared/core/sparse-matrix.ts';
import { packPostings, unpackRows } from '../../../shared/recommend/content/postings.ts';

const entry = fc.tuple(fc.nat(2 ** 30), fc.double({ min: 1e-6, max: 1, noNaN: true }));
const row = fc.uniqueArray(entry, { selector: ([column]) => column }).map((list) => list.sort(([a], [b]) => a - b));

test('rows come back in any order, with their columns and nearly their weights', async () => {
  const holds = (rows, asked) => {
    const packed = packPostings({
      start: Uint32Array.from({ length: rows.length + 1 }, (_, r) => rows.slice(0, r).flat().length),
      index: Uint32Array.from(rows.flat(), ([column]) => column),
      value: Float32Array.from(rows.flat(), ([, weight]) => weight),
      columns: 2 ** 30 + 1,
    });
    for (const r of asked) {
      const near = rows[r].map(([column, weight]) => [column, expect.closeTo(weight, 2)]);
      expect([...readRow(unpackRows(packed, [r]), r)]).toEqual(near);
    }
  };
  await fc.assert(fc.property(fc.array(row, { minLength: 4 }), fc.array(fc.nat(3)), holds), { seed: 1 });
});
