import type { App } from './app.ts';
import { assign, increment } from './aws/item.ts';
import {
  BUILDS,
  type Builds,
  headKey,
  MODEL_POINTER,
  type ModelPointer,
  parseBuilds,
  type StoredBuilds,
} from './state.ts';
import type { Store } from './store.ts';

// Build versions order builds and the requests for them. Two builds may run at once, and the higher version wins.

/** Takes a version, and records that a build above it is wanted. */
export async function markWanted({ table }: Store, app: App): Promise<number> {
  const set = [increment('#tickets'), '#wanted = if_not_exists(#tickets, :zero) + :one'];
  return (await table.update(BUILDS, headKey(app, 'builds'), { set }))!.tickets!;
}

export async function isServed(store: Store, app: App, buildVersion: number): Promise<boolean> {
  return ((await readBuilds(store, app)).served ?? 0) >= buildVersion;
}

async function readBuilds({ table }: Store, app: App): Promise<Builds> {
  return parseBuilds(await table.get(BUILDS, headKey(app, 'builds')));
}

export async function addChanges({ table }: Store, app: App, count: number): Promise<void> {
  await table.update(BUILDS, headKey(app, 'builds'), { set: [increment('#changes', ':count')], values: { count } });
}

export async function updateBuilds(
  { table }: Store,
  app: App,
  values: Pick<Builds, 'woken' | 'freeAgainAt' | 'drops'>,
): Promise<void> {
  await table.update(BUILDS, headKey(app, 'builds'), assign(values));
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

/** Does nothing unless `job` holds the lease. */
export async function releaseLease(store: Store, app: App, job: string): Promise<void> {
  await store.table.update(BUILDS, headKey(app, 'builds'), {
    remove: ['#lease'],
    if: '#lease.#job = :job',
    values: { job },
  });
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
