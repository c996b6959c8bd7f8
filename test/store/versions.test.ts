import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { describe, expect, test } from 'vitest';
import { clientConfig } from '../../infra/local/emulators.ts';
import { LaterVersion, recordType, renameFields } from '../../shared/core/record-type.ts';
import { MissingObject } from '../../shared/store/aws/bucket.ts';
import { increment } from '../../shared/store/aws/item.ts';
import { parseMessage } from '../../shared/store/aws/queue.ts';
import { Table } from '../../shared/store/aws/table.ts';
import { newStore } from '../store.ts';

// Three releases of one record type: `n` becomes `count`, and then gains a `unit`.
const upgrades = [renameFields({ n: 'count' }), (old) => ({ ...old, unit: 'calls' })];
const [V1, V2, V3] = [0, 1, 2].map((length) => recordType('tally', upgrades.slice(0, length)));

const { table, bucket, names, endpoints } = await newStore();
let items = 0;

async function stored(type, fields) {
  const key = { pk: `item-${items++}`, sk: 'a' };
  await table.put(type, { ...key, ...fields });
  return key;
}

describe('an older record', () => {
  test('is upgraded by every kind of read, from its own version on, and stays as it is stored', async () => {
    const expected = { count: 5, unit: 'calls' };
    const key = await stored(V1, { n: 5 });
    expect(await table.get(V3, key)).toMatchObject(expected);
    expect(await table.getAll(V3, [key])).toMatchObject([expected]);
    expect(await table.list(V3, key.pk)).toMatchObject([expected]);
    expect(await table.listRaw(key.pk)).toEqual([{ ...key, n: 5, format: 1 }]);
    expect(await table.get(V3, await stored(V2, { count: 5, n: 'other' }))).toMatchObject({ ...expected, n: 'other' });

    await bucket.save(V1, 'object', { n: 5 });
    expect(await bucket.load(V3, 'object')).toEqual(expected);
    expect(parseMessage(V3, '{"n":5}')).toEqual(expected);
    expect(parseMessage(V3, '{"count":5,"format":2}')).toEqual(expected);
  });

  test('loses no count when many update it in place at once', async () => {
    const key = await stored(V1, { n: 5, nested: { kept: [1] } });
    const counted = await Promise.all(
      Array.from({ length: 8 }, () => table.update(V3, key, { set: [increment('#count')] })),
    );
    expect(new Set(counted.map(({ count }) => count))).toEqual(new Set([6, 7, 8, 9, 10, 11, 12, 13]));
    expect(await table.listRaw(key.pk)).toEqual([
      { ...key, count: 13, unit: 'calls', nested: { kept: [1] }, format: 3 },
    ]);
  });

  test('keeps what the older release writes between the read and the write of its upgrade', async () => {
    const key = await stored(V1, { n: 5 });
    const requestHandler = new DynamoDBClient(clientConfig(endpoints.dynamodb)).config.requestHandler;
    const handle = requestHandler.handle.bind(requestHandler);
    let hasRaced = false;
    requestHandler.handle = async (request, options) => {
      if (request.headers['x-amz-target'].endsWith('.PutItem') && !hasRaced) {
        hasRaced = true;
        await table.update(V1, key, { set: [increment('#n', ':by')], values: { by: 100 } });
      }
      return handle(request, options);
    };
    const racing = new Table(names.Table, { ...clientConfig(endpoints.dynamodb), requestHandler });
    await racing.update(V3, key, { set: [increment('#count')] });
    expect(await table.get(V3, key)).toMatchObject({ count: 106 });
  });

  test.for([
    ['#count < :count', 9, true],
    ['#count < :count', 2, false],
    ['attribute_not_exists(#count)', 9, false],
  ])('meets the condition %s with %i as its upgrade would', async ([condition, count, holds]) => {
    const guard = { if: condition, values: { count } };
    const [replaced, updated] = [await stored(V1, { n: 5 }), await stored(V1, { n: 5 })];
    expect(await table.put(V3, { ...replaced, count }, guard)).toBe(holds);
    expect(Boolean(await table.update(V3, updated, { set: ['#count = :count'], ...guard }))).toBe(holds);
    for (const key of [replaced, updated]) expect((await table.get(V3, key)).count).toBe(holds ? count : 5);
  });
});

test('a record of a later version is refused by name, and is not changed', async () => {
  const key = await stored(V3, { count: 5 });
  await bucket.save(V3, 'later', { count: 5 });
  for (const use of [
    () => table.get(V2, key),
    () => table.list(V2, key.pk),
    () => table.put(V1, { ...key, n: 1 }),
    () => table.update(V2, key, { set: [increment('#count')] }),
    () => bucket.load(V2, 'later'),
    async () => parseMessage(V2, '{"format":3}'),
  ]) {
    await expect(use()).rejects.toSatisfy(
      (error) => error instanceof LaterVersion && error.message.startsWith('A stored tally has version 3'),
    );
  }
  expect(await table.listRaw(key.pk)).toEqual([{ ...key, count: 5, format: 3 }]);
});

test('a missing object has an error of its own', async () => {
  await expect(bucket.read('nothing')).rejects.toThrow(MissingObject);
});
