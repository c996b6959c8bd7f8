import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { personId } from '../../shared/domain/activity.ts';
import { toEvents } from '../../shared/domain/events.ts';
import { toJsonLines, read, trickle } from './files.ts';

test('gives the same rows as lines, as a list and indented, however they are cut into pieces', async () => {
  const id = fc.string({ unit: fc.constantFrom(...'a {}[]"\\,\n'.split(''), '😀'), minLength: 1, maxLength: 6 });
  const rows = fc.array(fc.record({ user: id, resource: id, extra: fc.jsonValue({ maxDepth: 2 }) }), { minLength: 1 });
  const property = fc.asyncProperty(rows, fc.integer({ min: 4, max: 50 }), async (rows, step) => {
    const forms = [
      toJsonLines(...rows).replaceAll('\n', '\r\n'),
      JSON.stringify(rows),
      JSON.stringify({ rows }, null, 2),
      JSON.stringify({ page: { size: 1 }, data: rows }),
      rows.map((row) => JSON.stringify(row, null, 2)).join('\n'),
    ];
    for (const form of forms) {
      const { facts } = await read(trickle(form, step), { system: 's' });
      expect(facts.map(([user, , resource]) => [user, resource])).toEqual(rows.map((row) => [row.user, row.resource]));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('reads back the facts that an export writes', async () => {
  const fact = fc.record({
    system: fc.constant('s'),
    resource: fc.constantFrom('', ' r ', '007'),
    tag: fc.constantFrom('', 'a, b', 'c|d'),
    verb: fc.constantFrom('add', 'dislike', 'remove'),
    time: fc.constantFrom(0, 1, 40_000, 1_614_896_100_123),
    text: fc.constantFrom(undefined, 'A #title'),
  });
  const isPossible = (f) =>
    (f.tag ? f.verb !== 'dislike' : f.resource && f.verb !== 'remove') && !(f.text && f.verb === 'remove');
  const id = fc.constantFrom('ann', personId({ system: 's', account: 'ann' }));
  const property = fc.asyncProperty(id, fact.filter(isPossible), async (id, fact) => {
    const { records } = await read(toJsonLines(...toEvents({ id, activity: [fact] })));
    expect(records[1].person).toBe(id);
    expect(records[1].facts).toEqual([{ ...fact }]);
  });
  await fc.assert(property, { seed: 1 });
});

test('tells systems, resources, links and posts apart', async () => {
  const { records } = await read(
    toJsonLines(
      { type: 'system', name: 's', private: true },
      { type: 'resource', system: 's', id: 'r', tags: ['A'], votes: 1.125, added: '1970-01-01T00:00:01Z' },
      { type: 'link', user: 'ann', system: 's', account: 'a1' },
      { type: 'post', system: 's', user: 'ann', text: 'Off to #Lisbon' },
    ),
  );
  expect(records.slice(1)).toMatchObject([
    { system: { name: 's', private: true } },
    { resource: { id: 'r', tags: ['a'], votes: 1.125, added: 1000 } },
    { from: { account: 'a1' }, user: 'ann' },
    { facts: [{ tag: 'lisbon' }] },
  ]);
});

test('reads lines that start with a list of objects, and names the keys that it leaves out', async () => {
  const line = { tags: [{ name: 'jazz' }], user: 'ann', item: 'r', device: 'phone' };
  expect(await read(toJsonLines(line, line), { system: 's' })).toMatchObject({
    tags: ['jazz', 'jazz'],
    read: [{ ignored: ['device'] }],
  });
});

test('keeps every digit of a numeric id', async () => {
  const { facts } = await read('{"system":"s","user":7,"resource":591269415695609857}');
  expect(facts).toEqual([['7', 's', '591269415695609857', '', 'add', 0]]);
});

test('rejects a bad line alone, and never takes an event without a user for a resource', async () => {
  const good = { system: 's', user: 'ann', resource: 'r' };
  const others = toJsonLines(
    good,
    [1],
    { ...good, user: {} },
    { type: 'tag', system: 's', resource: 'r', tags: ['x'] },
  );
  const { counts, rejected } = await read(`{"system":"s","user":\n\n${others}`);
  expect(counts).toMatchObject({ interactions: 1, resources: 0 });
  expect(rejected).toEqual([
    [1, 'This is not a valid JSON object.'],
    [4, 'This is not a valid JSON object.'],
    [5, 'The user must be text.'],
    [6, 'The user is missing.'],
  ]);
});

test("gives an item's line in an indented list, and fails a list that is cut short", async () => {
  const list = JSON.stringify(
    [
      { user: 'ann', tag: 'x' },
      { user: '', tag: 'x' },
    ],
    null,
    2,
  );
  expect((await read(list, { system: 's' })).rejected).toEqual([[6, 'The user is missing.']]);
  await expect(read(list.slice(0, -1), { system: 's' })).rejects.toThrow('cut short');
});

test('never reads JSON whose start is damaged as a table', async () => {
  const item = JSON.stringify({ url: 'https://x.test/diary', tags: ['own'], private: true }, null, 2);
  await expect(read(`x{\n  "tags"\n${item}`, { user: 'ann', system: 's' })).rejects.toThrow('seems to be JSON');
});
