import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { listMembers, toByteSource } from '../../shared/importers/archive.ts';
import { readRecords } from '../../shared/importers/read.ts';
import { toJsonLines, read, makeZip } from './files.ts';

/** A file of a gigabyte that repeats itself, and fails the test if more than its start is read. */
function endless(start: string, repeated: string) {
  const block = Buffer.from(repeated.repeat(2 ** 16 / repeated.length));
  return {
    size: 2 ** 30,
    async *open(_start, end) {
      yield Buffer.from(start).subarray(0, end);
      if (end < 2 ** 30) return;
      for (let i = 0; i < 200; i++) yield block;
      throw new Error('Read too far');
    },
  };
}

async function drain(source, options) {
  for await (const _ of readRecords(source, { system: 's', ...options }));
}

test.each([
  ['a long cell', 'user,tag\nann,', 'x', {}, 'line 2 is longer than'],
  ['countless cells', 'user,tag\nann,', ',', {}, 'line 2 is longer than'],
  ['countless blank rows', 'user,tag\n', ',\n', {}, 'are blank'],
  ['a long line of JSON', '{"user":"', 'x', {}, 'line 1 is longer than'],
  ['a long item of a list', '[{"user":"', 'x', {}, 'line 1 is longer than'],
  ['deep nesting', '[{"a":', '[', {}, 'nested more than 64'],
  ['an open attribute', '<!DOCTYPE NETSCAPE-Bookmark-file-1><a href="', 'x', { user: 'ann' }, 'longer than'],
  ["a person's countless tags", 'resource,tags\n', 'r,a|b|c|d|e|f|g\n', { user: 'ann' }, 'at most 500000'],
  ['rows that are all bad', 'user,tag\n', ',abcdef\n', {}, 'Most rows'],
])('refuses %s without reading on', async (_, start, repeated, options, cause) => {
  await expect(drain(endless(start, repeated), options)).rejects.toThrow(cause);
});

test('refuses a file, a gzip or a zip that is too large before it gives any of it', async () => {
  await expect(drain({ size: 2 ** 31 + 1 }, {})).rejects.toThrow('larger than 2 GiB');
  const text = 'x'.repeat(100_001);
  for (const packed of [gzipSync(text), await makeZip({ 'a.csv': 'x', 'b.csv': text })]) {
    await expect(listMembers(toByteSource(new Blob([packed])), 100_000).next()).rejects.toThrow('Unpacked');
  }
});

test('takes 1,000 tags in a row, and rejects a row with more', async () => {
  const makeRow = (length) => ({ user: 'ann', tags: Array.from({ length }, (_, i) => `t${i}`) });
  const { counts, rejected } = await read(toJsonLines(makeRow(1000), makeRow(1001)), { system: 's' });
  expect(counts.assignments).toBe(1000);
  expect(rejected).toEqual([[2, 'The row has more than 1000 tags.']]);
});

test('says so when an archive is cut short, or is a spreadsheet', async () => {
  const table = 'system,user,tag\ns,ann,jazz\n';
  await expect(read(gzipSync(table).subarray(0, -10))).rejects.toThrow('damaged');
  await expect(read((await makeZip({ 'a.csv': table })).subarray(0, -10))).rejects.toThrow('damaged');
  await expect(read(await makeZip({ 'xl/workbook.xml': '' }))).rejects.toThrow('Save it as CSV');
});

test('does not blame an archive for a failure to fetch it', async () => {
  const zip = await makeZip({ 'a.csv': 'system,user,tag\ns,ann,jazz\n' });
  const failing = {
    size: zip.length,
    async *open(start, end) {
      if (end > 4) throw new Error('Connection reset');
      yield zip.subarray(start, end);
    },
  };
  await expect(read(failing)).rejects.toThrow('Connection reset');
});
