import { recordType } from '../core/record-type.ts';
import type { App } from './app.ts';
import { increment, type Key } from './aws/item.ts';
import type { Store } from './store.ts';

// A logical clock for each app. It orders erasures and catalogue changes against everything else, so that no rule needs the time.

/** Every release counts in the same attribute, so that two can run side by side during a deployment. */
const COUNTER = recordType<{ stamp: number }>('sequence counter');

export const sequencePartition = (app: App): string => `${app.id}#stamp`;

const counterKey = (app: App): Key => ({ pk: sequencePartition(app), sk: 'stamp' });

/** Read once, when a request or upload is accepted. It stays on the records through every retry. */
export async function readSequence({ table }: Store, app: App): Promise<number> {
  return (await table.get(COUNTER, counterKey(app)))?.stamp ?? 0;
}

/** A sequence above all that were read or taken before. */
export async function nextSequence({ table }: Store, app: App): Promise<number> {
  return (await table.update(COUNTER, counterKey(app), { set: [increment('#stamp')] }))!.stamp;
}

/** For a restored table, whose counter has gone back. */
export async function raiseSequence({ table }: Store, app: App, sequence: number): Promise<void> {
  await table.update(COUNTER, counterKey(app), {
    set: ['#stamp = :sequence'],
    if: 'attribute_not_exists(#stamp) OR #stamp < :sequence',
    values: { sequence },
  });
}
