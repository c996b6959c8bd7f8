import type { App } from '../../store/app.ts';
import type { AppRecord } from '../../store/apps.ts';
import { addChanges, leaseBuilds, markWanted, releaseLease, updateBuilds } from '../../store/builds.ts';
import { newJobId, startJob } from '../../store/jobs.ts';
import { type ModelPointer, readState, type State } from '../../store/state.ts';
import type { Store, StoreWithJobs } from '../../store/store.ts';
import { isBlocked } from '../metering/cap.ts';
import { hasUndeletedDrops } from './dropped.ts';

/** Live changes lead to a build once they amount to this share of the model... */
const SHARE = 0.05;
/** ...or the log, which every handler holds in memory, has grown by this much... */
const LONG_LOG = 1000;
/** ...and this long has passed since the last build, or ten times what that one took. */
const INTERVAL_MS = 15_000;
/** A log this long slows every request, so it waits for no interval. */
export const FORCING_LOG = 10 * LONG_LOG;
const MAX_DELAY_SECONDS = 900;
/** The operator pays for a blocked app's builds. It gets this many at once... */
const FREE_BUILDS = 10;
/** ...and earns one back in this time, or in twenty times what a build takes. */
const FREE_INTERVAL_MS = 10 * 60_000;
/** A build that outlasts its lease is raced by the next one, which does no harm. */
const LEASE_MS = 30 * 60_000;

/** Asks for a build, which will hold everything written before this call. Returns a version for `isServed`. */
export async function requestBuild(store: Store, app: App, delaySeconds = 0): Promise<number> {
  const buildVersion = await markWanted(store, app);
  await store.buildQueue.send([{ app: app.id }], delaySeconds);
  return buildVersion;
}

/** Counts live changes to activity, which lead to a build when there are enough. */
export async function noteChanges(store: Store, app: App, count: number): Promise<void> {
  await addChanges(store, app, count);
  await wakeWhenDue(store, app);
}

/** Has the scheduler look again when the interval is over, if there are enough changes. Once for each model and cause. */
export async function wakeWhenDue(store: Store, app: App): Promise<void> {
  const state = await readState(store, app);
  const { buildVersion = 0, builtAt = 0, buildMs = 0 } = state.model ?? {};
  const isForced = changesSinceBuild(state).log > FORCING_LOG;
  const woken = `${buildVersion} ${isForced ? 'forced' : 'due'}`;
  if (!hasEnoughChanges(state) || state.builds.woken === woken) return;
  const due = isForced ? 0 : builtAt + Math.max(INTERVAL_MS, 10 * buildMs);
  const delay = Math.min(MAX_DELAY_SECONDS, Math.max(0, Math.ceil((due - Date.now()) / 1000)));
  await store.buildQueue.send([{ app: app.id, after: buildVersion }], delay);
  await updateBuilds(store, app, { woken });
}

function hasEnoughChanges(state: State): boolean {
  const { activity, log } = changesSinceBuild(state);
  const total = (count: (system: ModelPointer['systems'][number]) => number): number =>
    state.model?.systems.reduce((sum, system) => sum + count(system), 0) ?? 0;
  return (
    activity > SHARE * total(({ assignments, interactions }) => assignments + interactions) ||
    log > Math.min(LONG_LOG, SHARE * total(({ resources }) => resources))
  );
}

export function changesSinceBuild({ builds, logVersion, model }: State): { activity: number; log: number } {
  return { activity: (builds.changes ?? 0) - (model?.changes ?? 0), log: logVersion - (model?.logVersion ?? 0) };
}

/** Starts a build if one was asked for, or if the model's version is still `after`. One that is running looks again as it ends. */
export async function scheduleBuild(store: StoreWithJobs, app: AppRecord, after?: number): Promise<void> {
  const state = await readState(store, app);
  const { builds, model } = state;
  const buildVersion = model?.buildVersion ?? 0;
  const isWanted = (builds.wanted ?? 0) > Math.max(buildVersion, builds.failed?.buildVersion ?? 0);
  if (!isWanted && after !== buildVersion) return wakeWhenDue(store, app);
  const isFree = await isBlocked(store, app);
  if (isFree && !isOwed(state)) return;
  const { due, freeAgainAt } = paceFreeBuild(state);
  if (isFree && due > Date.now()) return wakeAt(store, app, state, due);
  const offered = newJobId();
  const job = await leaseBuilds(store, app, offered, LEASE_MS);
  if (isFree && job === offered) await updateBuilds(store, app, { freeAgainAt });
  // The holder may have died between taking the lease and starting its job.
  if (job) await startJob(store, app, job, { type: 'build' });
}

/** Whether the app needs a build even if it is blocked. A model that is merely old can wait, since nobody is served. */
function isOwed(state: State): boolean {
  const { builds, model, systems } = state;
  const hasTurned = model?.systems.some((built) =>
    systems.some((system) => system.name === built.name && system.private !== built.private),
  );
  return (
    (builds.wanted ?? 0) > (model?.buildVersion ?? 0) ||
    changesSinceBuild(state).log > FORCING_LOG ||
    // The call that made either change may have ended before it asked for its build.
    hasTurned === true ||
    hasUndeletedDrops(state)
  );
}

/** A token bucket: when the next free build may start, and when the bucket is full again if one starts now. */
function paceFreeBuild({ builds: { freeAgainAt = 0 }, model }: State): { due: number; freeAgainAt: number } {
  const interval = Math.max(FREE_INTERVAL_MS, 20 * (model?.buildMs ?? 0));
  return { due: freeAgainAt - (FREE_BUILDS - 1) * interval, freeAgainAt: Math.max(freeAgainAt, Date.now()) + interval };
}

/** However often it is called, one message waits. A time that is past the queue's reach takes several in a row. */
async function wakeAt(store: Store, app: App, { builds, model }: State, due: number): Promise<void> {
  const reach = (MAX_DELAY_SECONDS - 1) * 1000;
  const time = Math.min(due, (Math.floor(Date.now() / reach) + 1) * reach);
  const woken = `paced ${time}`;
  if (builds.woken === woken) return;
  const delay = Math.max(0, Math.ceil((time - Date.now()) / 1000)) + 1;
  await store.buildQueue.send([{ app: app.id, after: model?.buildVersion ?? 0 }], delay);
  await updateBuilds(store, app, { woken });
}

/** Gives the lease up, and has the scheduler see whether changes made meanwhile need one more build. */
export async function releaseBuilds(store: Store, app: App, job: string): Promise<void> {
  await releaseLease(store, app, job);
  await store.buildQueue.send([{ app: app.id }]);
}

/** Hourly: builds in whatever was too little for a build of its own, and tries a failed build again. */
export async function sweepBuilds(store: Store, app: App): Promise<void> {
  const state = await readState(store, app);
  const { activity, log } = changesSinceBuild(state);
  const after = state.model?.buildVersion ?? 0;
  if (activity || log || isOwed(state)) await store.buildQueue.send([{ app: app.id, after }]);
}
