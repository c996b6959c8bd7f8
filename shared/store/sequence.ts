import type { App } from './app.ts';
import type { Store } from './store.ts';
import { increment, type Key } from './aws/table.ts';

// An app's counter orders erasures and catalogue changes against everything else, so that no rule needs a clock.

export const sequencePartition = (app: App): string => `${app.id}#stamp`;

const keyOf = (app: App): Key => ({ pk: sequencePartition(app), sk: 'stamp' });

/** Read once, when a request or upload is accepted. It stays on the records through every retry. */
export async function readSequence({ table }: Store, app: App): Promise<number> {
  return (await table.get<{ sequence: number }>(keyOf(app)))?.sequence ?? 0;
}

/** A sequence above all that were read or taken before. */
export async function nextSequence({ table }: Store, app: App): Promise<number> {
  return (await table.update<{ sequence: number }>(keyOf(app), { set: [increment('#sequence')] }))!.sequence;
}
