import { hash } from 'node:crypto';
import { recordType } from '../core/record-type.ts';
import { dayOf } from '../services/metering/period.ts';
import { type Prices, priceList, type Unit } from '../contract/prices.ts';
import { charge, type Tally } from '../services/metering/statement.ts';
import type { Key } from './aws/item.ts';
import { environment } from './environment.ts';
import type { App } from './app.ts';
import type { Store } from './store.ts';

// Usage is the sum of tallies, each of which has one writer and is written whole. Nothing is ever added to a stored
// number, because the SDK repeats a write whose answer was lost.

export interface StoredTally extends Tally {
  writer: string;
  /** How many calls it holds, if its writer is a handler. */
  calls?: number;
}

const TALLY = recordType<StoredTally>('tally of usage');

/** A partition takes 1,000 writes a second until DynamoDB splits it. */
const SHARDS = 4;

const partitionOf = (app: App, shard: number): string => `${app.id}#usage#${shard}`;

export function tallyKey(app: App, { day, writer, key = '' }: StoredTally): Key {
  return { pk: partitionOf(app, hash('sha256', writer, 'buffer')[0] % SHARDS), sk: `${day}#${writer}#${key}` };
}

export function deployedPrices(): Prices {
  return priceList.parse(JSON.parse(environment('PRICES')));
}

/** Replaces a handler's running tally. The condition stops a write that arrives late from undoing a newer one. */
export async function advanceTally({ table }: Store, tally: StoredTally & Key): Promise<void> {
  const grows = { if: 'attribute_not_exists(#pk) OR #calls < :calls', values: { calls: tally.calls } };
  await table.put(TALLY, tally, grows);
}

/** Both days are included. */
export async function readTallies({ table }: Store, app: App, from: string, to: string): Promise<StoredTally[]> {
  const shards = Array.from({ length: SHARDS }, (_, shard) =>
    table.list(TALLY, partitionOf(app, shard), { from, to: `${to}$` }),
  );
  return (await Promise.all(shards)).flat();
}

/**
 * Bills a finished piece of background work, such as an import or a job. Recording it again replaces the first record,
 * so `id` and `accepted` must be the same on every delivery.
 */
export async function recordUsage(
  { table }: Store,
  app: App,
  work: { id: string; accepted: number; key?: string },
  quantities: Partial<Record<Unit, number>>,
): Promise<void> {
  const tally = { day: dayOf(work.accepted), writer: work.id, key: work.key, used: {} };
  charge(tally, quantities, deployedPrices());
  await table.put(TALLY, { ...tallyKey(app, tally), ...tally });
}
