import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { DeleteMessageCommand, ReceiveMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { afterAll } from 'vitest';
import { clientConfig, type Emulators, type Endpoints, startEmulators } from '../infra/local/emulators.ts';
import { createExpiry } from '../infra/local/expiry.ts';
import { synthesize } from '../infra/local/template.ts';
import type { Outputs } from '../infra/names.ts';
import { Bucket } from '../shared/store/aws/bucket.ts';
import { randomId } from '../shared/store/id.ts';
import { parseMessage, Queue } from '../shared/store/aws/queue.ts';
import { BUILD_MESSAGE, REFRESH_MESSAGE } from '../shared/store/messages.ts';
import type { Store } from '../shared/store/store.ts';
import { Table } from '../shared/store/aws/table.ts';

type Names = Pick<Outputs, 'Table' | 'Bucket' | 'RefreshQueue' | 'ErasureQueue' | 'BuildQueue'>;

let folder: string | undefined;
let starting: Promise<Emulators> | undefined;

afterAll(async () => {
  await (await starting)?.stop();
  if (folder) rmSync(folder, { recursive: true, force: true });
});

export function storeAt({ dynamodb, s3, sqs }: Endpoints, names: Names): Store {
  return {
    table: new Table(names.Table, clientConfig(dynamodb)),
    bucket: new Bucket(names.Bucket, clientConfig(s3)),
    refreshQueue: new Queue(REFRESH_MESSAGE, names.RefreshQueue, clientConfig(sqs)),
    erasureQueue: new Queue(REFRESH_MESSAGE, names.ErasureQueue, clientConfig(sqs)),
    buildQueue: new Queue(BUILD_MESSAGE, names.BuildQueue, clientConfig(sqs)),
  };
}

/** A real, empty store on the emulators, with no function behind its queues. `drain` takes their visible messages. */
export async function newStore() {
  folder ??= mkdtempSync(join(tmpdir(), 'tagprint-store-'));
  const emulators = await (starting ??= startEmulators(folder));
  const name = randomId();
  const names = {
    Table: name,
    Bucket: name,
    RefreshQueue: `${name}-refresh`,
    ErasureQueue: `${name}-erasure`,
    BuildQueue: `${name}-build`,
  };
  await emulators.createTable({
    name,
    AttributeDefinitions: ['pk', 'sk'].map((AttributeName) => ({ AttributeName, AttributeType: 'S' })),
    KeySchema: [
      { AttributeName: 'pk', KeyType: 'HASH' },
      { AttributeName: 'sk', KeyType: 'RANGE' },
    ],
  });
  emulators.createBucket({ name });
  await emulators.createQueue({ name: names.RefreshQueue });
  await emulators.createQueue({ name: names.ErasureQueue });
  await emulators.createQueue({ name: names.BuildQueue });

  const sqs = new SQSClient({ ...clientConfig(emulators.endpoints.sqs), useQueueUrlAsEndpoint: false });
  async function drain(queue: 'refresh' | 'erasure' | 'build') {
    const type = queue === 'build' ? BUILD_MESSAGE : REFRESH_MESSAGE;
    const QueueUrl = `${name}-${queue}`;
    const { Messages = [] } = await sqs.send(new ReceiveMessageCommand({ QueueUrl, MaxNumberOfMessages: 10 }));
    for (const { ReceiptHandle } of Messages) await sqs.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle }));
    return Messages.length > 0
      ? [...Messages.map(({ Body }) => parseMessage(type, Body!)), ...(await drain(queue))]
      : [];
  }

  /** By the rules of the template's table and bucket. */
  async function expiry() {
    const resources = Object.values((await synthesize()).Resources);
    const all = (type) => resources.flatMap(({ Type, Properties }) => (Type === type ? { ...Properties, name } : []));
    return createExpiry({ all }, new DynamoDBClient(clientConfig(emulators.endpoints.dynamodb)), emulators.objects);
  }
  const expire = {
    items: async (time: number) => (await expiry()).items(time),
    objects: async (time: number) => (await expiry()).objects(time),
  };
  return { ...storeAt(emulators.endpoints, names), drain, expire, endpoints: emulators.endpoints, names };
}
