import type { AttributeValue, DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { chunks } from '../../core/chunks.ts';
import type { Attributes } from './attributes.ts';
import { startBackOff } from './back-off.ts';

// Staying within DynamoDB's throughput, and waiting when it is passed.

const THROTTLING = ['ProvisionedThroughputExceededException', 'ThrottlingException', 'RequestLimitExceeded'];
const CONCURRENCY = 8;
/** What one partition takes in a second. DynamoDB would return most of a larger batch unprocessed. */
const BATCH_BYTES = 1_000_000;

/**
 * Takes throttled calls over from the SDK's retries. Those end after a few attempts, or at once when many calls have
 * failed, and yet may sleep past the function's timeout. A batch of which nothing can be processed also arrives here.
 */
export function waitOutThrottling(client: DynamoDBClient): void {
  client.middlewareStack.addRelativeTo(
    <Args, Result>(next: (args: Args) => Promise<Result>) =>
      async (args: Args): Promise<Result> => {
        for (const backOff = startBackOff(); ;) {
          try {
            return await next(args);
          } catch (error) {
            const { name } = error as Error;
            if (!THROTTLING.includes(name)) throw error;
            await backOff(`DynamoDB kept answering ${name}`);
          }
        }
      },
    { name: 'waitOutThrottling', relation: 'after', toMiddleware: 'retryMiddleware' },
  );
}

/**
 * Sends items or keys in batches of at most `size`. Those of one partition go in turn, and different partitions side by
 * side. `send` returns what DynamoDB left unprocessed, which is sent again with back-off.
 */
export async function inBatches(
  items: readonly Attributes[],
  size: number,
  send: (batch: Attributes[]) => Promise<Attributes[] | undefined>,
): Promise<void> {
  async function sendWhole(batch: Attributes[], backOff = startBackOff()): Promise<void> {
    const left = await send(batch);
    if (!left?.length) return;
    const next = left.length < batch.length ? startBackOff() : backOff;
    await next(`DynamoDB left ${left.length} items of a batch unprocessed`);
    return sendWhole(left, next);
  }
  const weigh = (item: Attributes): number => Math.max(1, (size * countBytes(item)) / BATCH_BYTES);
  const workers = Math.min(CONCURRENCY, Math.ceil(items.length / size));
  const partitions = Map.groupBy(items, ({ pk }) => pk.S).values();
  const shares = Map.groupBy(partitions, (_, i) => i % workers).values();
  await Promise.all(
    shares.map(async (share) => {
      for (const batch of chunks(share.flat(), size, weigh)) await sendWhole(batch);
    }),
  );
}

/** Roughly. What is large in an item is binary. */
function countBytes(item: Attributes): number {
  return Object.values(item).reduce((sum, { B, S }: AttributeValue) => sum + ((B ?? S)?.length ?? 0), 0);
}
