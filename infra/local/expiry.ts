import {
  ConditionalCheckFailedException,
  DeleteItemCommand,
  type DynamoDBClient,
  paginateScan,
} from '@aws-sdk/client-dynamodb';
import type { Objects } from './objects.ts';
import type { Deployment } from './template.ts';

/** Each deletes what is due at a time, in epoch milliseconds. On AWS they run late, and in either order. */
export interface Expiry {
  /** The table's TTL. */
  items(time: number): Promise<void>;
  /** The bucket's lifecycle rules, by which an object's age counts from its last write. */
  objects(time: number): Promise<void>;
}

const DAY_MS = 86_400_000;

export function createExpiry(deployment: Pick<Deployment, 'all'>, client: DynamoDBClient, objects: Objects): Expiry {
  return {
    async items(time) {
      for (const { name: TableName, KeySchema, TimeToLiveSpecification } of deployment.all('AWS::DynamoDB::Table')) {
        if (!TimeToLiveSpecification?.Enabled) continue;
        const isDue = '#ttl <= :time';
        const input = {
          TableName,
          ExpressionAttributeNames: { '#ttl': TimeToLiveSpecification.AttributeName },
          ExpressionAttributeValues: { ':time': { N: `${time / 1000}` } },
        };
        const ProjectionExpression = KeySchema.map(({ AttributeName }) => AttributeName).join(', ');
        const pages = paginateScan({ client }, { ...input, FilterExpression: isDue, ProjectionExpression });
        for await (const { Items = [] } of pages) {
          for (const Key of Items) {
            // An item may have been given longer since the scan.
            await client.send(new DeleteItemCommand({ ...input, Key, ConditionExpression: isDue })).catch((error) => {
              if (!(error instanceof ConditionalCheckFailedException)) throw error;
            });
          }
        }
      }
    },

    async objects(time) {
      for (const { name, LifecycleConfiguration } of deployment.all('AWS::S3::Bucket')) {
        for (const { Prefix = '', ExpirationInDays } of LifecycleConfiguration?.Rules ?? []) {
          if (!ExpirationInDays) continue;
          for (const { key, modified } of objects.list(name, Prefix)) {
            if (modified + ExpirationInDays * DAY_MS <= time) objects.delete(name, key);
          }
        }
      }
    },
  };
}
