import { recordType } from '../core/record-type.ts';
import type { App } from './app.ts';
import type { Store } from './store.ts';

/** Longer than any one step of a job, so that only a job that has died loses its slot. */
const LEASE_MS = 20 * 60_000;

const SLOT = recordType<{ job: string; until: number }>('job slot');

export const slotsPartition = (app: App): string => `${app.id}#slots`;

/** Leases a slot to a job, unless another holds it. */
export function leaseSlot({ table }: Store, app: App, slot: number, job: string): Promise<boolean> {
  const now = Date.now();
  const lease = { pk: slotsPartition(app), sk: `${slot}`, job, until: now + LEASE_MS };
  const isFree = { if: 'attribute_not_exists(#pk) OR #until < :now OR #job = :job', values: { now, job } };
  return table.put(SLOT, lease, isFree);
}

/** Does nothing for a job that has no slot. */
export function renewSlot(store: Store, app: App, job: string): Promise<void> {
  return leaseUntil(store, app, job, Date.now() + LEASE_MS);
}

export function releaseSlot(store: Store, app: App, job: string): Promise<void> {
  return leaseUntil(store, app, job, 0);
}

async function leaseUntil({ table }: Store, app: App, job: string, until: number): Promise<void> {
  const slots = await table.list(SLOT, slotsPartition(app));
  for (const slot of slots.filter((lease) => lease.job === job)) {
    await table.update(SLOT, slot, {
      set: ['#until = :until'],
      if: '#job = :job AND #until > :zero',
      values: { until, job },
    });
  }
}
