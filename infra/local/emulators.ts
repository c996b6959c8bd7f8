import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import {
  CreateTableCommand,
  DynamoDBClient,
  ResourceInUseException,
  waitUntilTableExists,
} from '@aws-sdk/client-dynamodb';
import { CreateQueueCommand, SendMessageCommand, SetQueueAttributesCommand, SQSClient } from '@aws-sdk/client-sqs';
import { vacuumDatabases } from './data-folder.ts';
import { close, listen } from './listen.ts';
import { type Body, Objects } from './objects.ts';
import type { Resources } from './resources.ts';
import { type BucketSettings, createS3 } from './s3.ts';
import { parseName, REGION } from './template.ts';

// LevelDB's compaction thread outlives the worker, and would crash the process if its code were unloaded with that.
createRequire(import.meta.resolve('dynalite'))('level');

export type Endpoints = Record<'dynamodb' | 's3' | 'sqs', string>;

type Named<Type extends keyof Resources> = Resources[Type] & { name: string };

/** DynamoDB, S3 and SQS, on disk. What one has acknowledged survives a kill, and what it has deleted is in no file after a stop. */
export interface Emulators {
  endpoints: Endpoints;
  objects: Objects;
  /** These three leave the data of a resource that exists as it is. */
  createTable(table: Named<'AWS::DynamoDB::Table'>): Promise<void>;
  createBucket(bucket: Named<'AWS::S3::Bucket'>): void;
  createQueue(queue: Named<'AWS::SQS::Queue'>): Promise<void>;
  stop(): Promise<void>;
}

/** Made-up credentials, so that the user's own are never looked for. */
export function clientConfig(endpoint: string): {
  endpoint: string;
  region: string;
  credentials: { accessKeyId: string; secretAccessKey: string };
} {
  return { endpoint, region: REGION, credentials: { accessKeyId: 'local', secretAccessKey: 'local' } };
}

export async function startEmulators(folder: string): Promise<Emulators> {
  vacuumDatabases(folder);
  const threads = ['dynamodb', 'sqs'].map((service) => {
    mkdirSync(join(folder, service), { recursive: true });
    return new Worker(new URL(`${service}-thread.ts`, import.meta.url), { workerData: join(folder, service), env: {} });
  });
  const [dynamodbUrl, sqsUrl] = await Promise.all(threads.map(async (thread) => String(await once(thread, 'message'))));
  const dynamodb = new DynamoDBClient(clientConfig(dynamodbUrl));
  const sqs = new SQSClient({ ...clientConfig(sqsUrl), useQueueUrlAsEndpoint: false });

  const objects = new Objects(join(folder, 's3'));
  const buckets = new Map<string, BucketSettings>();
  const s3 = createS3(objects, buckets, async (bucket, key, body) => {
    for (const { Queue, Filter } of buckets.get(bucket)!.NotificationConfiguration?.QueueConfigurations ?? []) {
      if (!key.startsWith(Filter.S3Key.Rules[0].Value)) continue;
      const MessageBody = JSON.stringify(notification(bucket, key, body));
      await sqs.send(new SendMessageCommand({ QueueUrl: parseName(Queue), MessageBody }));
    }
  });

  return {
    endpoints: { dynamodb: dynamodbUrl, sqs: sqsUrl, s3: await listen(s3) },
    objects,
    async createTable({ name, AttributeDefinitions, KeySchema }) {
      const table = { TableName: name, AttributeDefinitions, KeySchema, BillingMode: 'PAY_PER_REQUEST' } as const;
      await dynamodb.send(new CreateTableCommand(table)).catch((error: unknown) => {
        if (!(error instanceof ResourceInUseException)) throw error;
      });
      await waitUntilTableExists({ client: dynamodb, minDelay: 0.01, maxDelay: 0.1, maxWaitTime: 30 }, table);
    },
    createBucket(bucket) {
      buckets.set(bucket.name, bucket);
    },
    async createQueue({ name, VisibilityTimeout = 30, RedrivePolicy }) {
      await sqs.send(new CreateQueueCommand({ QueueName: name }));
      const Attributes = { VisibilityTimeout: String(VisibilityTimeout), RedrivePolicy: JSON.stringify(RedrivePolicy) };
      await sqs.send(new SetQueueAttributesCommand({ QueueUrl: name, Attributes }));
    },
    async stop() {
      close(s3);
      const [tables] = threads;
      tables.postMessage('stop');
      await once(tables, 'message');
      await Promise.all(threads.map((thread) => thread.terminate()));
      objects.close();
      vacuumDatabases(folder);
    },
  };
}

function notification(name: string, key: string, { file, size }: Body): object {
  const encoded = encodeURIComponent(key).replaceAll('%2F', '/').replaceAll('%20', '+');
  const now = new Date();
  const object = { key: encoded, size, eTag: file, sequencer: now.getTime().toString(16).toUpperCase() };
  const record = { eventSource: 'aws:s3', eventName: 'ObjectCreated:Put', eventTime: now.toISOString() };
  return { Records: [{ ...record, s3: { bucket: { name }, object } }] };
}
