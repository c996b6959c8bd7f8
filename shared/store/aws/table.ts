import {
  BatchGetItemCommand,
  BatchWriteItemCommand,
  ConditionalCheckFailedException,
  DeleteItemCommand,
  DynamoDBClient,
  type DynamoDBClientConfig,
  GetItemCommand,
  PutItemCommand,
  type PutItemOutput,
  QueryCommand,
  UpdateItemCommand,
  type UpdateItemOutput,
  type WriteRequest,
} from '@aws-sdk/client-dynamodb';
import type { RecordType } from '../../core/record-type.ts';
import { type Attributes, bindPlaceholders, fromAttributes, toAttributes, toKeyAttributes } from './attributes.ts';
import {
  type Change,
  type Condition,
  type Key,
  type RawItem,
  upgradeItem,
  whileUnchanged,
  withCurrentVersion,
} from './item.ts';
import { inBatches, waitOutThrottling } from './throttling.ts';

/** Sort keys from `from` to `to`, both included, or those with a prefix. */
export interface Range {
  prefix?: string;
  from?: string;
  to?: string;
  /** How many items to ask for at a time, for readers that stop early. */
  pageSize?: number;
  descending?: boolean;
}

/** The one table. Every read is consistent, and upgrades what it finds to the current version of its type. */
export class Table {
  readonly #name: string;
  readonly #client: DynamoDBClient;

  constructor(name: string, config: DynamoDBClientConfig) {
    this.#name = name;
    // The document client builds its middleware again for each request, which costs a fifth of the request's time.
    this.#client = new DynamoDBClient({ ...config, cacheMiddleware: true });
    waitOutThrottling(this.#client);
  }

  async get<T>(type: RecordType<T>, key: Key): Promise<(T & Key) | undefined> {
    const item = await this.#getRaw(key);
    return item && upgradeItem(type, item);
  }

  /** The items that exist, in no order. Keys must be distinct. */
  async getAll<T>(type: RecordType<T>, keys: readonly Key[]): Promise<(T & Key)[]> {
    const items: (T & Key)[] = [];
    await inBatches(keys.map(toKeyAttributes), 100, async (Keys) => {
      const RequestItems = { [this.#name]: { Keys, ConsistentRead: true } };
      const { Responses, UnprocessedKeys } = await this.#client.send(new BatchGetItemCommand({ RequestItems }));
      for (const item of Responses?.[this.#name] ?? []) items.push(upgradeItem(type, fromAttributes(item)));
      return UnprocessedKeys?.[this.#name]?.Keys;
    });
    return items;
  }

  async *query<T>(type: RecordType<T>, pk: string, range?: Range): AsyncGenerator<T & Key> {
    for await (const item of this.queryRaw(pk, range)) yield upgradeItem(type, item);
  }

  list<T>(type: RecordType<T>, pk: string, range?: Range): Promise<(T & Key)[]> {
    return Array.fromAsync(this.query(type, pk, range));
  }

  /** For a range that holds several types of record, or of which only the keys are needed. */
  async *queryRaw(pk: string, { prefix, from, to, pageSize, descending }: Range = {}): AsyncGenerator<RawItem> {
    const bounds = from && to ? 'BETWEEN :from AND :to' : from ? '>= :from' : to && '<= :to';
    const range = prefix ? ' AND begins_with(#sk, :prefix)' : bounds ? ` AND #sk ${bounds}` : '';
    const KeyConditionExpression = `#pk = :pk${range}`;
    let ExclusiveStartKey: Attributes | undefined;
    do {
      const page = await this.#client.send(
        new QueryCommand({
          TableName: this.#name,
          KeyConditionExpression,
          ...bindPlaceholders(KeyConditionExpression, { pk, prefix, from, to }),
          ConsistentRead: true,
          ScanIndexForward: !descending,
          Limit: pageSize,
          ExclusiveStartKey,
        }),
      );
      for (const item of page.Items ?? []) yield fromAttributes(item);
      ExclusiveStartKey = page.LastEvaluatedKey;
    } while (ExclusiveStartKey);
  }

  listRaw(pk: string, range?: Range): Promise<RawItem[]> {
    return Array.fromAsync(this.queryRaw(pk, range));
  }

  /** False when the condition does not hold, which may be because a retried request had already been applied. */
  async put<T>(type: RecordType<T>, item: NoInfer<T> & Key, condition: Condition = {}): Promise<boolean> {
    const current = withCurrentVersion(type, condition);
    return Boolean(await this.#writeCurrent(type, item, () => this.#put(type, item, current)));
  }

  /** `put` for an item that only this process writes. It has the current version, so its condition can be shorter. */
  async putOwn<T>(type: RecordType<T>, item: NoInfer<T> & Key, condition: Required<Condition>): Promise<boolean> {
    return Boolean(await unlessRefused(this.#put(type, item, condition)));
  }

  /** Creates the item if need be. Returns it as changed, or undefined when the condition does not hold. */
  async update<T>(type: RecordType<T>, key: Key, change: Change): Promise<(T & Key) | undefined> {
    const { set = [], remove } = change;
    const removal = remove?.length ? ` REMOVE ${remove.join(', ')}` : '';
    const UpdateExpression = `SET ${[...set, '#format = :format'].join(', ')}${removal}`;
    const { if: ConditionExpression, values } = withCurrentVersion(type, change);
    const input = {
      ...this.#at(key),
      UpdateExpression,
      ConditionExpression,
      ...bindPlaceholders(`${UpdateExpression} ${ConditionExpression}`, values),
      ReturnValues: 'ALL_NEW' as const,
    };
    const send = (): Promise<UpdateItemOutput> => this.#client.send(new UpdateItemCommand(input));
    const item = (await this.#writeCurrent(type, key, send))?.Attributes;
    return item && upgradeItem(type, fromAttributes(item));
  }

  async delete(key: Key): Promise<void> {
    await this.#client.send(new DeleteItemCommand(this.#at(key)));
  }

  /** For new items, since a batch takes no condition. Keys must be distinct. */
  putAll<T>({ version }: RecordType<T>, items: readonly (NoInfer<T> & Key)[]): Promise<void> {
    const stored = items.map((item) => toAttributes({ ...item, format: version }));
    return inBatches(stored, 25, async (batch) => {
      const left = await this.#writeBatch(batch.map((Item) => ({ PutRequest: { Item } })));
      return left.map(({ PutRequest }) => PutRequest!.Item!);
    });
  }

  /** Keys must be distinct. */
  deleteAll(keys: readonly Key[]): Promise<void> {
    return inBatches(keys.map(toKeyAttributes), 25, async (batch) => {
      const left = await this.#writeBatch(batch.map((Key) => ({ DeleteRequest: { Key } })));
      return left.map(({ DeleteRequest }) => DeleteRequest!.Key!);
    });
  }

  /**
   * Sends a write that is conditional on the current version. If it is refused, an older item is upgraded in the table
   * and the write is sent again, and a later one throws. Undefined when the write's own condition does not hold.
   */
  async #writeCurrent<R>(type: RecordType<unknown>, key: Key, send: () => Promise<R>): Promise<R | undefined> {
    const written = await unlessRefused(send());
    if (written) return written;
    for (let item; (item = await this.#getRaw(key)) && item.format !== type.version;) {
      if (await unlessRefused(this.#put(type, upgradeItem(type, item), whileUnchanged(item)))) break;
    }
    // An item that is current now may have been upgraded by another writer since the refusal.
    return type.version > 1 ? unlessRefused(send()) : undefined;
  }

  async #getRaw(key: Key): Promise<RawItem | undefined> {
    const { Item } = await this.#client.send(new GetItemCommand({ ...this.#at(key), ConsistentRead: true }));
    return Item && fromAttributes(Item);
  }

  #put({ version }: RecordType<unknown>, item: Key, condition: Required<Condition>): Promise<PutItemOutput> {
    return this.#client.send(
      new PutItemCommand({
        TableName: this.#name,
        Item: toAttributes({ ...item, format: version }),
        ConditionExpression: condition.if,
        ...bindPlaceholders(condition.if, condition.values),
      }),
    );
  }

  /** Returns the requests that were left unprocessed. */
  async #writeBatch(batch: WriteRequest[]): Promise<WriteRequest[]> {
    const answer = await this.#client.send(new BatchWriteItemCommand({ RequestItems: { [this.#name]: batch } }));
    return answer.UnprocessedItems?.[this.#name] ?? [];
  }

  #at(key: Key): { TableName: string; Key: Attributes } {
    return { TableName: this.#name, Key: toKeyAttributes(key) };
  }
}

async function unlessRefused<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof ConditionalCheckFailedException) return undefined;
    throw error;
  }
}
