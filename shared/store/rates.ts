import { recordType } from '../core/record-type.ts';
import type { App } from './app.ts';
import { increment } from './aws/item.ts';
import type { Store } from './store.ts';

// The counters that an app's handlers share, to limit its rate.

const CALL_COUNT = recordType<{ calls: number }>('count of calls');
const SLOW_CALLS = recordType<{ paidAt: number }>('account of slow calls');

const KEPT_SECONDS = 60;

export const ratePartition = (app: App): string => `${app.id}#rate`;

/** Adds to the count of one second since the epoch, and returns the sum. */
export async function addCalls({ table }: Store, app: App, second: number, calls: number): Promise<number> {
  const change = {
    set: [increment('#calls', ':calls'), '#expires = :expires'],
    values: { calls, expires: second + KEPT_SECONDS },
  };
  return (await table.update(CALL_COUNT, { pk: ratePartition(app), sk: `${second}` }, change))!.calls;
}

/** Sets and returns `paidAt = max(paidAt, earliest) + owed`, in two steps because DynamoDB has no maximum. */
export async function addSlowTime({ table }: Store, app: App, earliest: number, owed: number): Promise<number> {
  const key = { pk: ratePartition(app), sk: 'slow' };
  const isBehind = { if: 'attribute_not_exists(#pk) OR #paidAt < :earliest', values: { earliest } };
  await table.put(SLOW_CALLS, { ...key, paidAt: earliest }, isBehind);
  return (await table.update(SLOW_CALLS, key, { set: ['#paidAt = #paidAt + :owed'], values: { owed } }))!.paidAt;
}
