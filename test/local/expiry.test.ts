import { expect, test } from 'vitest';
import { recordType } from '../../shared/core/record-type.ts';
import { newStore } from '../store.ts';

const DAY = 86_400_000;
const NOTE = recordType('note');

test('items expire by their TTL, and objects by the rule of their prefix, each without the other', async () => {
  const { table, bucket, expire } = await newStore();
  const now = Date.now();
  const inDays = (days: number) => Math.floor((now + days * DAY) / 1000);
  await table.putAll(NOTE, [
    { pk: 'p', sk: 'for good' },
    { pk: 'p', sk: 'late', expires: inDays(40) },
    { pk: 'p', sk: 'soon', expires: inDays(2) },
  ]);
  for (const key of ['jobs/a', 'models/a', 'uploads/a']) await bucket.write(key, 'x');
  const left = async () => [
    ...(await table.listRaw('p')).map(({ sk }) => sk),
    ...(await Array.fromAsync(bucket.list(''), ({ key }) => key)),
  ];

  await expire.items(now + 8 * DAY);
  expect(await left()).toEqual(['for good', 'late', 'jobs/a', 'models/a', 'uploads/a']);
  await expire.objects(now + 8 * DAY);
  expect(await left()).toEqual(['for good', 'late', 'jobs/a', 'models/a']);
  await expire.objects(now + 99 * DAY);
  expect(await left()).toEqual(['for good', 'late', 'models/a']);
});

test("an object's age counts from its last write", async () => {
  const { bucket, expire } = await newStore();
  await bucket.write('jobs/once', 'x');
  await bucket.write('jobs/twice', 'x');
  const [, { modified }] = await Array.fromAsync(bucket.list(''));
  await expect.poll(Date.now).toBeGreaterThan(modified);
  await bucket.write('jobs/twice', 'y');
  await expire.objects(modified + 30 * DAY);
  expect(await Array.fromAsync(bucket.list(''), ({ key }) => key)).toEqual(['jobs/twice']);
});
