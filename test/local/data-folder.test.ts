import { randomBytes } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DynamoDBClient, ListTablesCommand } from '@aws-sdk/client-dynamodb';
import { DeleteMessageCommand, ReceiveMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { afterAll, expect, test } from 'vitest';
import { clientConfig, startEmulators } from '../../infra/local/emulators.ts';
import { recordType } from '../../shared/core/record-type.ts';
import { receiptsPartition } from '../../shared/store/receipts.ts';
import { filesHolding } from '../harness/files.ts';
import { storeAt } from '../store.ts';

const root = mkdtempSync(join(tmpdir(), 'tagprint-folder-'));
afterAll(() => rmSync(root, { recursive: true }));

const ITEM = recordType('item');
const [KEPT, DELETED, OVERWRITTEN] = ['ЖЩЮЯ', 'ξψωλ', 'אבגד'];

async function start(folder) {
  const emulators = await startEmulators(join(root, folder));
  const KeySchema = [
    { AttributeName: 'pk', KeyType: 'HASH' },
    { AttributeName: 'sk', KeyType: 'RANGE' },
  ];
  const AttributeDefinitions = KeySchema.map(({ AttributeName }) => ({ AttributeName, AttributeType: 'S' }));
  await emulators.createTable({ name: 'table', KeySchema, AttributeDefinitions });
  await emulators.createQueue({ name: 'queue' });
  emulators.createBucket({ name: 'bucket' });
  return { ...emulators, ...storeAt(emulators.endpoints, { Table: 'table', Bucket: 'bucket', BuildQueue: 'queue' }) };
}

const holders = (folder, text) => filesHolding(join(root, folder), text).map((path) => path.split(/[/\\]/)[0]);

test('what was deleted leaves every file at a stop, or at the start after a kill, and the rest stays', async () => {
  const first = await start('stopped');
  const { table, bucket, buildQueue } = first;
  const items = [KEPT, DELETED, OVERWRITTEN].map((text, i) => ({ pk: 'people', sk: `${i}`, text }));
  await table.putAll(ITEM, items);
  // A listing that left its iterator open would hold up every compaction.
  await new DynamoDBClient(clientConfig(first.endpoints.dynamodb)).send(new ListTablesCommand({}));
  await bucket.write(DELETED, DELETED);
  await buildQueue.send([{ app: 'app', key: DELETED }]);

  const sqs = new SQSClient({ ...clientConfig(first.endpoints.sqs), useQueueUrlAsEndpoint: false });
  const { Messages } = await sqs.send(new ReceiveMessageCommand({ QueueUrl: 'queue' }));
  await sqs.send(new DeleteMessageCommand({ QueueUrl: 'queue', ReceiptHandle: Messages[0].ReceiptHandle }));
  await bucket.delete([DELETED]);
  await table.delete(items[1]);
  // The files of a running stack are what a kill would leave.
  cpSync(join(root, 'stopped'), join(root, 'killed'), { recursive: true });
  expect(new Set(holders('killed', DELETED))).toEqual(new Set(['dynamodb', 's3', 'sqs']));
  await first.objects.receive([Buffer.from(DELETED)]);
  await first.stop();
  expect([holders('stopped', DELETED), holders('stopped', KEPT)]).toEqual([[], ['dynamodb']]);

  const second = await start('killed');
  await expect.poll(() => holders('killed', DELETED), { timeout: 120_000 }).toEqual([]);
  // An erasure may only overwrite, in a table that has outgrown LevelDB's log.
  const others = Array.from({ length: 30 }, (_, i) => ({ pk: `p${i}`, sk: 'a', data: randomBytes(300_000) }));
  await second.table.putAll(ITEM, others);
  await second.table.put(ITEM, { ...items[2], text: '' });
  await second.table.put(ITEM, { pk: receiptsPartition({ id: 'app' }), sk: 'receipt' });
  expect(holders('killed', OVERWRITTEN)).toEqual(['dynamodb']);
  expect(await second.table.list(ITEM, 'people', { pageSize: 1 })).toMatchObject([{ text: KEPT }, { text: '' }]);
  await second.stop();
  expect([holders('killed', OVERWRITTEN), holders('killed', KEPT)]).toEqual([[], ['dynamodb']]);
});
