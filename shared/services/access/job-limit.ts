import { Problem } from '../../core/problem.ts';
import type { AppRecord } from '../../store/apps.ts';
import { leaseSlot } from '../../store/job-slots.ts';
import type { Store } from '../../store/store.ts';

/** Leases one of the app's slots to a job that is about to start, or refuses with a 429. */
export async function takeSlot(store: Store, app: AppRecord, job: string): Promise<void> {
  for (let slot = 0; slot < app.jobs; slot++) if (await leaseSlot(store, app, slot, job)) return;
  throw new Problem(429, `This app is at its limit of jobs at a time (${app.jobs}). Wait for one to end`, {
    retryAfter: 5,
  });
}
