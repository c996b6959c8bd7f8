import pMap from 'p-map';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { App } from '../../store/app.ts';
import { readReceipt, updateReceipt } from '../../store/receipts.ts';
import type { Store } from '../../store/store.ts';
import { refreshPerson } from '../identity/refresh.ts';
import { scrubJobs } from './scrub.ts';

/** Deletes what an erasure withdrew, and releases the links that it ended. */
export async function deleteErased(store: Store, app: App, id: string, knowledge: Knowledge): Promise<void> {
  const receipt = await readReceipt(store, app, id);
  if (!receipt) return;
  await pMap(receipt.people, (key) => refreshPerson(store, app, key, knowledge, { thorough: true }), {
    concurrency: 4,
  });
  await scrubJobs(store, app);
  await updateReceipt(store, app, id, { cleaned: true });
}
