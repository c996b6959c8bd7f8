import { hash } from 'node:crypto';
import { recordType } from '../core/record-type.ts';
import type { Key } from './aws/item.ts';
import type { App } from './app.ts';
import type { Store } from './store.ts';

// Usage is the sum of tallies, each of which has one writer and is written whole. Nothing is ever added to a stored
// number, because the SDK repeats a write whose answer was lost.

/** What one key used on one UTC day, as one writer saw it. Work that no key asked for has none. */
export interface Tally {
  day: string;
  key?: string;
  /** Costs are in billionths of the currency, at the prices of the time. */
  used: Record<string, { quantity: number; cost: number }>;
}

export interface StoredTally extends Tally {
  writer: string;
  /** How many calls it holds, if its writer is a handler. */
  calls?: number;
}

const TALLY = recordType<StoredTally>('tally of usage');

/** A partition takes 1,000 writes a second until DynamoDB splits it. */
const SHARDS = 4;

const usagePartition = (app: App, shard: number): string => `${app.id}#usage#${shard}`;

export function tallyKey(app: App, { day, writer, key = '' }: StoredTally): Key {
  return { pk: usagePartition(app, hash('sha256', writer, 'buffer')[0] % SHARDS), sk: `${day}#${writer}#${key}` };
}

export async function writeTally({ table }: Store, app: App, tally: StoredTally): Promise<void> {
  await table.put(TALLY, { ...tallyKey(app, tally), ...tally });
}

/** Replaces a handler's running tally. The condition stops a write that arrives late from undoing a newer one. */
export async function advanceTally({ table }: Store, tally: StoredTally & Key): Promise<void> {
  const grows = { if: 'attribute_not_exists(#pk) OR #calls < :calls', values: { calls: tally.calls } };
  await table.putOwn(TALLY, tally, grows);
}

/** Both days are included. */
export async function readTallies({ table }: Store, app: App, from: string, to: string): Promise<StoredTally[]> {
  const shards = Array.from({ length: SHARDS }, (_, shard) =>
    table.list(TALLY, usagePartition(app, shard), { from, to: `${to}$` }),
  );
  return (await Promise.all(shards)).flat();
}
