import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { chunks } from '../../shared/core/chunks.ts';
import { orderBy, positions } from '../../shared/core/order.ts';
import { pack, unpack } from '../../shared/core/pack.ts';
import { valueAt } from '../../shared/core/search.ts';
import { buildMatrix, transpose } from '../../shared/core/sparse-matrix.ts';
import { buildDictionary, find, decodeStrings } from '../../shared/core/strings.ts';

const seeded = { seed: 1 };
const text = fc.string({ unit: 'binary', maxLength: 4 });

test('a dictionary finds what it holds, and nothing else', async () => {
  const property = fc.property(fc.uniqueArray(text), text, (list, other) => {
    const dictionary = unpack(pack(buildDictionary(list)));
    expect(decodeStrings(dictionary)).toEqual(list);
    for (const sought of [...list, other]) expect(find(dictionary, sought)).toBe(list.indexOf(sought));
  });
  await fc.assert(property, seeded);
});

test('ordering by a key agrees with a stable sort', async () => {
  const property = fc.property(fc.array(fc.nat(5)), (keys) => {
    const ordered = orderBy(positions(keys.length), 6, (i) => keys[i]);
    expect([...ordered]).toEqual([...keys.keys()].sort((a, b) => keys[a] - keys[b]));
  });
  await fc.assert(property, seeded);
});

test('a sparse matrix and its transpose hold the sums of what was added', async () => {
  const cell = fc.tuple(fc.nat(4), fc.nat(6), fc.nat(9));
  const property = fc.property(fc.array(cell, { maxLength: 40 }), (cells) => {
    const matrix = buildMatrix(5, 7, (row, into) => cells.forEach(([r, c, value]) => r === row && into.add(c, value)));
    const turned = transpose(matrix);
    for (let row = 0; row < 5; row++) {
      for (let column = 0; column < 7; column++) {
        const sum = cells.reduce((total, [r, c, value]) => total + (r === row && c === column ? value : 0), 0);
        expect([valueAt(matrix, row, column), valueAt(turned, column, row)]).toEqual([sum, sum]);
      }
    }
  });
  await fc.assert(property, seeded);
});

test('packed data comes back whole, at any alignment', async () => {
  const view = fc.oneof(
    fc.uint8Array().map((bytes) => Buffer.from(bytes)),
    fc.int16Array(),
    fc.uint32Array(),
    fc.float64Array(),
  );
  const data = fc.record(
    { name: text, view, nested: fc.array(fc.record({ view }, { noNullPrototype: true })) },
    { noNullPrototype: true },
  );
  const property = fc.property(data, fc.nat(7), (value, shift) => {
    expect(unpack(Buffer.concat([Buffer.alloc(shift), pack(value)]).subarray(shift))).toEqual(value);
  });
  await fc.assert(property, seeded);
});

test("users' keys are not taken for the format's own", () => {
  const data = JSON.parse('{"options": {"$view": "Buffer", "$$view": 1, "__proto__": {"a": 1}}}');
  expect(JSON.stringify(unpack(pack(data)))).toBe(JSON.stringify(data));
});

test('a flipped bit or a cut is noticed', () => {
  const packed = pack({ weights: Float32Array.of(1, 2, 3) });
  for (let i = 0; i < packed.length; i++) {
    expect(() => unpack(packed.map((byte, at) => (at === i ? byte ^ 1 : byte)))).toThrow('checksum');
    expect(() => unpack(packed.subarray(0, i))).toThrow('checksum');
  }
});

test('chunks keep their order and their limit, and a heavy item stands alone', () => {
  expect([...chunks([1, 2, 9, 3, 1, 1], 4, (n) => n)]).toEqual([[1, 2], [9], [3, 1], [1]]);
});
