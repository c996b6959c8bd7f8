import type { App } from './app.ts';
import { increment } from './aws/item.ts';
import {
  BUILDS,
  type Builds,
  headKey,
  MODEL_POINTER,
  type ModelPointer,
  parseBuilds,
  readState,
  type State,
  type StoredBuilds,
} from './state.ts';
import type { Store } from './store.ts';

// Tickets order builds and the requests for them. Two builds may run at once, and the higher buildVersion's model wins.

/** Live changes lead to a build once they amount to this share of the model... */
const SHARE = 0.05;
/** ...or the log, which every handler holds in memory, has grown by this much... */
const LONG_LOG = 1000;
/** ...and this long has passed since the last build, or ten times what that one took. */
const INTERVAL_MS = 15_000;
/** A log this long slows every request, so it waits for no interval. */
const FORCING_LOG = 10 * LONG_LOG;
const MAX_DELAY_SECONDS = 900;

/** Asks for a build, which will hold everything written before this call. Returns a buildVersion for `isServed`. */
export async function requestBuild(store: Store, app: App, delaySeconds = 0): Promise<number> {
  const set = [increment('#tickets'), '#wanted = if_not_exists(#tickets, :zero) + :one'];
  const { tickets } = (await store.table.update(BUILDS, headKey(app, 'builds'), { set }))!;
  await store.buildQueue.send([{ app: app.id }], delaySeconds);
  return tickets!;
}

export async function isServed(store: Store, app: App, buildVersion: number): Promise<boolean> {
  return ((await readBuilds(store, app)).served ?? 0) >= buildVersion;
}

async function readBuilds({ table }: Store, app: App): Promise<Builds> {
  return parseBuilds(await table.get(BUILDS, headKey(app, 'builds')));
}

/** Counts live changes to activity, which lead to a build when there are enough. */
export async function noteChanges(store: Store, app: App, count: number): Promise<void> {
  await store.table.update(BUILDS, headKey(app, 'builds'), {
    set: [increment('#changes', ':count')],
    values: { count },
  });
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
  await store.table.update(BUILDS, headKey(app, 'builds'), { set: ['#woken = :woken'], values: { woken } });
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

/** The job that holds the lease on automatic builds, after offering it to `job`. */
export async function leaseBuilds(
  store: Store,
  app: App,
  job: string,
  milliseconds: number,
): Promise<string | undefined> {
  const now = Date.now();
  await store.table.update(BUILDS, headKey(app, 'builds'), {
    set: ['#lease = :lease'],
    if: 'attribute_not_exists(#lease) OR #lease.#until < :now',
    values: { lease: { job, until: now + milliseconds }, now },
  });
  return (await readBuilds(store, app)).lease?.job;
}

/** Gives the lease up, and has the scheduler see whether changes made meanwhile need one more build. */
export async function releaseBuilds(store: Store, app: App, job: string): Promise<void> {
  await store.table.update(BUILDS, headKey(app, 'builds'), {
    remove: ['#lease'],
    if: '#lease.#job = :job',
    values: { job },
  });
  await store.buildQueue.send([{ app: app.id }]);
}

export async function nextBuildVersion({ table }: Store, app: App): Promise<number> {
  return (await table.update(BUILDS, headKey(app, 'builds'), { set: [increment('#tickets')] }))!.tickets!;
}

/** Moves the pointer forward, unless a later build has. */
export async function publish({ table }: Store, app: App, model: ModelPointer): Promise<void> {
  const condition = {
    if: 'attribute_not_exists(#pk) OR #buildVersion < :buildVersion',
    values: { buildVersion: model.buildVersion },
  };
  await table.put(MODEL_POINTER, { ...model, ...headKey(app, 'model') }, condition);
}

export async function markServed({ table }: Store, app: App, buildVersion: number): Promise<void> {
  await table.update(BUILDS, headKey(app, 'builds'), {
    set: ['#served = :buildVersion'],
    if: 'attribute_not_exists(#served) OR #served < :buildVersion',
    values: { buildVersion },
  });
}

export async function markFailed(
  { table }: Store,
  app: App,
  { buildVersion, message }: Required<Builds>['failed'],
): Promise<void> {
  const failed: StoredBuilds['failed'] = { ticket: buildVersion, message };
  await table.update(BUILDS, headKey(app, 'builds'), { set: ['#failed = :failed'], values: { failed } });
}
