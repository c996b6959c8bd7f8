import type { App } from './app.ts';
import type { Store } from './store.ts';
import { increment, type Key } from './table.ts';

// An app's counter orders erasures and catalogue changes against everything else, so that no rule needs a clock.

export const stampPartition = (app: App): string => `${app.id}#stamp`;

const keyOf = (app: App): Key => ({ pk: stampPartition(app), sk: 'stamp' });

/** Read once, when a request or upload is accepted. It stays on the records through every retry. */
export async function readStamp({ table }: Store, app: App): Promise<number> {
  return (await table.get<{ stamp: number }>(keyOf(app)))?.stamp ?? 0;
}

/** A stamp above all that were read or taken before. */
export async function nextStamp({ table }: Store, app: App): Promise<number> {
  return (await table.update<{ stamp: number }>(keyOf(app), { set: [increment('#stamp')] }))!.stamp;
}
