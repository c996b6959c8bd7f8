import { recordType } from '../core/record-type.ts';
import type { App } from './app.ts';
import { JOB_DAYS } from './jobs.ts';
import { nextSequence } from './sequence.ts';
import type { Store } from './store.ts';

// The keyed hashes of erased people, in order of erasure, for as long as a job's files may name them.

const ERASED_PEOPLE = recordType<{ people: readonly string[]; expires: number }>('entry of the erasure log');

export const erasureLogPartition = (app: Pick<App, 'id'>): string => `${app.id}#erasure-log`;

const sortable = (sequence: number): string => `${sequence}`.padStart(16, '0');

/** Call once the people are erased in the table and hidden from the model, so that no later job sees them. */
export async function logErasure(store: Store, app: App, people: readonly string[]): Promise<void> {
  const sk = sortable(await nextSequence(store, app));
  const expires = Math.floor(Date.now() / 1000) + (JOB_DAYS + 7) * 86_400;
  await store.table.put(ERASED_PEOPLE, { pk: erasureLogPartition(app), sk, people, expires });
}

/** The people of all erasures above a sequence. */
export async function listErasedSince({ table }: Store, app: App, sequence: number): Promise<Set<string>> {
  const entries = await table.list(ERASED_PEOPLE, erasureLogPartition(app), { from: sortable(sequence + 1) });
  return new Set(entries.flatMap(({ people }) => people));
}
