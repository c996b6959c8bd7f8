import type { App } from '../../store/app.ts';
import { changesSinceBuild, leaseBuilds, wakeWhenDue } from '../../store/builds.ts';
import { newJobId, startJob } from '../../store/jobs.ts';
import { readState } from '../../store/state.ts';
import type { Store, StoreWithJobs } from '../../store/store.ts';

/** A build that outlasts its lease is raced by the next one, which does no harm. */
const LEASE_MS = 30 * 60_000;

/** Starts a build if one was asked for, or if the model's buildVersion is still `after`. One that is running looks again as it ends. */
export async function scheduleBuild(store: StoreWithJobs, app: App, after?: number): Promise<void> {
  const { builds, model } = await readState(store, app);
  const buildVersion = model?.buildVersion ?? 0;
  const isWanted = (builds.wanted ?? 0) > Math.max(buildVersion, builds.failed?.buildVersion ?? 0);
  if (!isWanted && after !== buildVersion) return wakeWhenDue(store, app);
  const job = await leaseBuilds(store, app, newJobId(), LEASE_MS);
  // The holder may have died between taking the lease and starting its job.
  if (job) await startJob(store, app, job, { type: 'build' });
}

/** Hourly: builds in whatever was too little for a build of its own, and tries a failed build again. */
export async function sweepApp(store: Store, app: App): Promise<void> {
  const state = await readState(store, app);
  const { activity, log } = changesSinceBuild(state);
  const after = state.model?.buildVersion ?? 0;
  if (activity || log || (state.builds.wanted ?? 0) > after) await store.buildQueue.send([{ app: app.id, after }]);
}
