import { Validations } from 'aws-cdk-lib';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import { Effect, type IRole, PolicyStatement } from 'aws-cdk-lib/aws-iam';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';

type Folders = ('uploads' | 'models' | 'jobs' | 'knowledge' | 'access' | 'erasures')[];
type QueueName = 'imports' | 'refreshes' | 'builds' | 'erasures';

interface Rights {
  read?: Folders;
  write?: Folders;
  delete?: Folders;
  sendTo?: QueueName[];
  /** Whether it may touch the items of API keys. */
  keys?: boolean;
}

/** The folders that are purged when an app is deleted. No function may delete erasure receipts. */
const PURGED: Folders = ['uploads', 'models', 'jobs', 'knowledge', 'access'];

/** What each function may do beside using the table's items. The end-to-end tests fail on a call that this forbids. */
export const RIGHTS = {
  api: {
    read: ['models', 'jobs', 'knowledge'],
    write: ['uploads', 'jobs', 'knowledge', 'access', 'erasures'],
    delete: PURGED,
    sendTo: ['refreshes', 'builds', 'erasures'],
    keys: true,
  },
  import: { read: ['uploads'], write: ['access'], delete: ['uploads'], sendTo: ['imports', 'refreshes', 'builds'] },
  refresh: {
    read: ['models', 'jobs', 'knowledge'],
    write: ['jobs'],
    delete: ['jobs'],
    sendTo: ['refreshes', 'builds', 'erasures'],
  },
  schedule: { write: ['jobs'], sendTo: ['builds'] },
  sweep: {
    read: ['access', 'erasures'],
    write: ['access', 'erasures'],
    delete: PURGED,
    sendTo: ['refreshes', 'builds', 'erasures'],
    keys: true,
  },
  job: {
    read: ['models', 'jobs', 'knowledge'],
    write: ['models', 'jobs', 'knowledge'],
    delete: ['models', 'jobs'],
    sendTo: ['refreshes', 'builds'],
  },
} satisfies Record<string, Rights>;

/** Nothing may scan the table or change its settings. */
const ITEM_ACTIONS = ['GetItem', 'BatchGetItem', 'Query', 'PutItem', 'UpdateItem', 'DeleteItem', 'BatchWriteItem'];

const OBJECT_ACTIONS = [
  ['read', ['s3:GetObject']],
  ['write', ['s3:PutObject', 's3:AbortMultipartUpload']],
  ['delete', ['s3:DeleteObject']],
] as const;

export interface GrantedResources {
  table: ITable;
  bucket: IBucket;
  queues: Record<QueueName, { queue: IQueue }>;
}

export function grant(role: IRole, rights: Rights, { table, bucket, queues }: GrantedResources): void {
  const allow = (actions: readonly string[], resources: string[] = []): unknown =>
    resources.length > 0 && role.addToPrincipalPolicy(new PolicyStatement({ actions: [...actions], resources }));

  const onItems = ITEM_ACTIONS.map((name) => `dynamodb:${name}`);
  allow(onItems, [table.tableArn]);
  if (!rights.keys) {
    const conditions = { 'ForAnyValue:StringLike': { 'dynamodb:LeadingKeys': '*#keys' } };
    const refusal = { effect: Effect.DENY, actions: onItems, resources: [table.tableArn], conditions };
    role.addToPrincipalPolicy(new PolicyStatement(refusal));
  }

  // Without the right to list, S3 answers 403 for a missing object.
  if (rights.read) allow(['s3:ListBucket'], [bucket.bucketArn]);
  for (const [use, actions] of OBJECT_ACTIONS) {
    const objects = rights[use]?.map((folder) => bucket.arnForObjects(`${folder}/*`));
    allow(actions, objects);
  }

  const queueArns = rights.sendTo?.map((name) => queues[name].queue.queueArn);
  allow(['sqs:SendMessage'], queueArns);
  Validations.of(role).acknowledge({
    id: 'AwsSolutions-IAM5',
    reason: 'The only wildcards are the objects under one folder of the bucket.',
  });
}
