import { setTimeout as sleep } from 'node:timers/promises';
import {
  BatchGetItemCommand,
  BatchWriteItemCommand,
  ConditionalCheckFailedException,
  DeleteItemCommand,
  DynamoDBClient,
  type DynamoDBClientConfig,
  GetItemCommand,
  PutItemCommand,
  QueryCommand,
  UpdateItemCommand,
  type WriteRequest,
} from '@aws-sdk/client-dynamodb';
import pMap from 'p-map';
import { chunks } from '../../core/chunks.ts';
import { FORMAT } from '../../core/format.ts';
import { type Attributes, checked, compileCondition, placeholders, stored, storedKey } from './attributes.ts';

export interface Key {
  pk: string;
  sk: string;
}

/** Expressions write every attribute as `#name`, and every value as `:name` with `values.name`. */
export interface Condition {
  if?: string;
  values?: Record<string, unknown>;
}

export interface Change extends Condition {
  /** The clauses of SET, such as `#a = :a`. */
  set?: string[];
  remove?: string[];
}

/** Sort keys from `from` to `to`, both included, or those with a prefix. */
export interface Range {
  prefix?: string;
  from?: string;
  to?: string;
  /** How many items to ask for at a time, for readers that stop early. */
  pageSize?: number;
  descending?: boolean;
}

const CONCURRENCY = 8;
const BATCH_ATTEMPTS = 12;

/** The one table. Every read is consistent, and every item carries the format version. */
export class Table {
  readonly #name: string;
  readonly #client: DynamoDBClient;

  constructor(name: string, config: DynamoDBClientConfig) {
    this.#name = name;
    // The document client builds its middleware again for each request, which costs a fifth of the request's time.
    this.#client = new DynamoDBClient({ ...config, cacheMiddleware: true });
  }

  async get<T>(key: Key): Promise<(T & Key) | undefined> {
    const { Item } = await this.#client.send(new GetItemCommand({ ...this.#at(key), ConsistentRead: true }));
    return Item && checked<T>(Item);
  }

  /** The items that exist, in no order. Keys must be distinct. */
  async getAll<T>(keys: readonly Key[]): Promise<(T & Key)[]> {
    const items: (T & Key)[] = [];
    await inBatches(keys.map(storedKey), 100, async (Keys) => {
      const RequestItems = { [this.#name]: { Keys, ConsistentRead: true } };
      const { Responses, UnprocessedKeys } = await this.#client.send(new BatchGetItemCommand({ RequestItems }));
      for (const item of Responses?.[this.#name] ?? []) items.push(checked<T>(item));
      return UnprocessedKeys?.[this.#name]?.Keys;
    });
    return items;
  }

  async *query<T>(pk: string, { prefix, from, to, pageSize, descending }: Range = {}): AsyncGenerator<T & Key> {
    const bounds = from && to ? 'BETWEEN :from AND :to' : from ? '>= :from' : to && '<= :to';
    const range = prefix ? ' AND begins_with(#sk, :prefix)' : bounds ? ` AND #sk ${bounds}` : '';
    const KeyConditionExpression = `#pk = :pk${range}`;
    let ExclusiveStartKey: Attributes | undefined;
    do {
      const page = await this.#client.send(
        new QueryCommand({
          TableName: this.#name,
          KeyConditionExpression,
          ...placeholders(KeyConditionExpression, { pk, prefix, from, to }),
          ConsistentRead: true,
          ScanIndexForward: !descending,
          Limit: pageSize,
          ExclusiveStartKey,
        }),
      );
      for (const item of page.Items ?? []) yield checked<T>(item);
      ExclusiveStartKey = page.LastEvaluatedKey;
    } while (ExclusiveStartKey);
  }

  list<T>(pk: string, range?: Range): Promise<(T & Key)[]> {
    return Array.fromAsync(this.query<T>(pk, range));
  }

  /** False when the condition does not hold, which may be because a retried request had already been applied. */
  async put<T extends Key>(item: T, condition: Condition = {}): Promise<boolean> {
    const input = { TableName: this.#name, Item: stored(item), ...compileCondition(condition) };
    return Boolean(await unlessRefused(this.#client.send(new PutItemCommand(input))));
  }

  /** Creates the item if need be. Returns it as changed, or undefined when the condition does not hold. */
  async update<T>(key: Key, { set = [], remove, values, if: condition }: Change): Promise<(T & Key) | undefined> {
    const removal = remove?.length ? ` REMOVE ${remove.join(', ')}` : '';
    const UpdateExpression = `SET ${[...set, '#format = if_not_exists(#format, :format)'].join(', ')}${removal}`;
    const command = new UpdateItemCommand({
      ...this.#at(key),
      UpdateExpression,
      ConditionExpression: condition,
      ...placeholders(`${UpdateExpression} ${condition ?? ''}`, { ...values, format: FORMAT }),
      ReturnValues: 'ALL_NEW',
    });
    const item = (await unlessRefused(this.#client.send(command)))?.Attributes;
    return item && checked<T>(item);
  }

  async delete(key: Key, condition: Condition = {}): Promise<boolean> {
    const command = new DeleteItemCommand({ ...this.#at(key), ...compileCondition(condition) });
    return Boolean(await unlessRefused(this.#client.send(command)));
  }

  /** Keys must be distinct. */
  putAll<T extends Key>(items: readonly T[]): Promise<void> {
    return this.#writeAll(items.map((item) => ({ PutRequest: { Item: stored(item) } })));
  }

  /** Keys must be distinct. */
  deleteAll(keys: readonly Key[]): Promise<void> {
    return this.#writeAll(keys.map((key) => ({ DeleteRequest: { Key: storedKey(key) } })));
  }

  #writeAll(writes: WriteRequest[]): Promise<void> {
    return inBatches(writes, 25, async (batch) => {
      const answer = await this.#client.send(new BatchWriteItemCommand({ RequestItems: { [this.#name]: batch } }));
      return answer.UnprocessedItems?.[this.#name];
    });
  }

  #at(key: Key): { TableName: string; Key: Attributes } {
    return { TableName: this.#name, Key: storedKey(key) };
  }
}

/** A clause of `Change.set` that counts up. The SDK may apply it twice, so it suits versions and never money. */
export function increment(attribute: string, by = ':one'): string {
  return `${attribute} = if_not_exists(${attribute}, :zero) + ${by}`;
}

async function unlessRefused<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof ConditionalCheckFailedException) return undefined;
    throw error;
  }
}

/** `send` returns what DynamoDB left unprocessed, which is sent again with back-off. */
async function inBatches<T>(
  all: readonly T[],
  size: number,
  send: (batch: T[]) => Promise<T[] | undefined>,
): Promise<void> {
  const sendWhole = async (batch: T[], attempt = 1): Promise<void> => {
    const left = await send(batch);
    if (!left?.length) return;
    if (attempt === BATCH_ATTEMPTS) throw new Error(`DynamoDB left ${left.length} items of a batch unprocessed`);
    await sleep(Math.random() * Math.min(2000, 20 * 2 ** attempt));
    return sendWhole(left, left.length < batch.length ? attempt : attempt + 1);
  };
  await pMap(chunks(all, size), (batch) => sendWhole(batch), { concurrency: CONCURRENCY });
}
