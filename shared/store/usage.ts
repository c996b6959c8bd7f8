import { hash } from 'node:crypto';
import { dayOf } from '../services/metering/period.ts';
import { type Prices, priceList, type Unit } from '../contract/prices.ts';
import { charge, type Tally } from '../services/metering/statement.ts';
import { environment } from './environment.ts';
import type { App } from './app.ts';
import type { Store } from './store.ts';
import type { Key } from './aws/table.ts';

// Usage is the sum of tallies, each of which has one writer and is written whole. Nothing is ever added to a stored
// number, because the SDK repeats a write whose answer was lost.

export interface StoredTally extends Tally {
  writer: string;
}

/** A partition takes 1,000 writes a second until DynamoDB splits it. */
const SHARDS = 4;

const partitionOf = (app: App, shard: number): string => `${app.id}#usage#${shard}`;

export function tallyKey(app: App, { day, writer, key = '' }: StoredTally): Key {
  return { pk: partitionOf(app, hash('sha256', writer, 'buffer')[0] % SHARDS), sk: `${day}#${writer}#${key}` };
}

export function deployedPrices(): Prices {
  return priceList.parse(JSON.parse(environment('PRICES')));
}

/** Both days are included. */
export async function readTallies({ table }: Store, app: App, from: string, to: string): Promise<StoredTally[]> {
  const shards = Array.from({ length: SHARDS }, (_, shard) =>
    table.list<StoredTally>(partitionOf(app, shard), { from, to: `${to}$` }),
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
  await table.put({ ...tallyKey(app, tally), ...tally });
}
