import { randomBytes } from 'node:crypto';
import { DeleteObjectsCommand, S3Client } from '@aws-sdk/client-s3';
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { clientConfig } from '../../infra/local/emulators.ts';
import { recordType } from '../../shared/core/record-type.ts';
import { setRemainingTime, Throttled } from '../../shared/store/aws/back-off.ts';
import { startProxy } from '../harness/proxy.ts';
import { newStore, storeAt } from '../store.ts';

// The store behind a proxy that throttles as AWS does. Pauses move a made-up clock, and take no time.

const clock = vi.hoisted(() => ({ slept: 0 }));
vi.mock('node:timers/promises', () => ({ setTimeout: async (ms) => void (clock.slept += ms) }));

const direct = await newStore();
let intercept;
const proxy = await startProxy((call, forward) => intercept(JSON.parse(call.body), forward));
const { table, refreshQueue } = storeAt(proxy.leadTo(direct.endpoints), direct.names);
afterAll(() => proxy.stop());

const ITEM = recordType('item');
const itemsIn = (pk, count, bytes = 1) =>
  Array.from({ length: count }, (_, i) => ({ pk, sk: `${i}`, data: randomBytes(bytes) }));
const reply = (status, body) => ({ status, headers: {}, body: JSON.stringify(body) });

beforeEach(() => {
  const start = Date.now();
  clock.slept = 0;
  setRemainingTime(() => 120_000 - clock.slept);
  const now = vi.spyOn(Date, 'now').mockImplementation(() => start + clock.slept);
  return () => now.mockRestore();
});

test.for(['ProvisionedThroughputExceededException', 'ThrottlingException', 'RequestLimitExceeded'])(
  'every kind of call outlasts ten seconds of %s',
  async (__type) => {
    const items = itemsIn(__type, 30);
    const throttled = (call) => {
      const until = clock.slept + 10_000;
      intercept = async (_, forward) => (clock.slept < until ? reply(400, { __type }) : forward());
      return call();
    };
    await throttled(() => table.putAll(ITEM, items));
    expect(await throttled(() => table.getAll(ITEM, items))).toHaveLength(30);
    await throttled(() => table.deleteAll(items));
    await throttled(() => table.put(ITEM, items[0]));
    expect(await throttled(() => table.list(ITEM, __type))).toHaveLength(1);
  },
);

test.for([
  ['throws', () => reply(400, { __type: 'ThrottlingException' })],
  ['returns everything', ({ RequestItems }) => reply(200, { UnprocessedItems: RequestItems })],
])('a batch that always %s is given up with half of the time left', async ([, answer]) => {
  intercept = async (body) => answer(body);
  setRemainingTime(() => 29_000 - clock.slept);
  await expect(table.putAll(ITEM, itemsIn('never', 3))).rejects.toThrow(Throttled);
  expect(clock.slept).toBeGreaterThan(12_000);
  expect(clock.slept).toBeLessThanOrEqual(14_500);
});

test("one partition's items go in turn, a megabyte at a time, beside those of others", async () => {
  const items = [...itemsIn('catalogue', 7, 380_000), ...itemsIn('a', 60), ...itemsIn('b', 60)];
  const writing = new Set();
  const seen = { overlaps: 0, mostBytes: 0 };
  const together = Promise.withResolvers();
  intercept = async ({ RequestItems }, forward) => {
    const batch = RequestItems[direct.names.Table].map(({ PutRequest }) => PutRequest.Item);
    const partitions = new Set(batch.map(({ pk }) => pk.S));
    const bytes = batch.reduce((sum, { data }) => sum + Buffer.byteLength(data.B, 'base64'), 0);
    seen.overlaps += partitions.intersection(writing).size;
    seen.mostBytes = Math.max(seen.mostBytes, bytes);
    for (const pk of partitions) writing.add(pk);
    if (writing.size === 3) together.resolve();
    await together.promise;
    return forward().finally(() => partitions.forEach((pk) => writing.delete(pk)));
  };
  await table.putAll(ITEM, items);
  expect(seen).toEqual({ overlaps: 0, mostBytes: 760_000 });
  expect(await direct.table.getAll(ITEM, items)).toHaveLength(127);
});

test("messages are sent in their app's group, and again until SQS takes them", async () => {
  const groups = [];
  intercept = async ({ Entries }, forward) => {
    if (clock.slept > 10_000) return (groups.push(...Entries.map((entry) => entry.MessageGroupId)), forward());
    return reply(200, { Successful: [], Failed: Entries.map(({ Id }) => ({ Id, SenderFault: false, Code: 'Busy' })) });
  };
  await refreshQueue.send(['one', 'two'].map((app) => ({ app, bucket: 0 })));
  expect(groups).toEqual(['one', 'two']);
  expect(await direct.drain('refresh')).toHaveLength(2);
});

test('an object is deleted by its ETag, which S3 takes only without quotes, unless it was replaced', async () => {
  const { bucket, endpoints, names } = direct;
  const write = async (text) => (await bucket.write('file', text), (await bucket.open('file')).etag);
  const [replaced, ETag] = [await write('old'), await write('new')];
  const quoted = new DeleteObjectsCommand({ Bucket: names.Bucket, Delete: { Objects: [{ Key: 'file', ETag }] } });
  await expect(new S3Client(clientConfig(endpoints.s3)).send(quoted)).rejects.toMatchObject({ name: 'MalformedXML' });
  await bucket.deleteVersion('file', replaced);
  expect(String(await bucket.read('file'))).toBe('new');
  await bucket.deleteVersion('file', ETag);
  expect(await Array.fromAsync(bucket.list('file'))).toEqual([]);
});
