import middy from '@middy/core';
import type { Context } from 'aws-lambda';
import pMap from 'p-map';
import { sweepAccess, sweepDeletedApps } from '../shared/services/access/replay.ts';
import { rebuildIfOutdated } from '../shared/services/builds/outdated.ts';
import { sweepBuilds } from '../shared/services/builds/schedule.ts';
import { expireUploads } from '../shared/services/import/abandon.ts';
import { deleteLeftovers } from '../shared/services/erasure/leftovers.ts';
import type { App } from '../shared/store/app.ts';
import { listApps } from '../shared/store/apps.ts';
import { sweepErasures } from '../shared/services/erasure/erasures.ts';
import { purgeDeletedApps } from '../shared/services/erasure/purge.ts';
import { readState } from '../shared/store/state.ts';
import { openStore, type Store } from '../shared/store/store.ts';
import { timeLimit } from './time-limit.ts';
import { requestIds } from './telemetry.ts';

const store = openStore();

/** What is done for every app, every hour. */
const APP_TASKS: ((store: Store, app: App) => Promise<unknown>)[] = [
  sweepErasures,
  sweepBuilds,
  async (_, app) => rebuildIfOutdated(store, app, (await readState(store, app)).model),
  expireUploads,
  deleteLeftovers,
];

/** A task that fails holds up no other, and fails the sweep once they have all run. */
export const handler = middy()
  .use([requestIds(), timeLimit()])
  .handler(async (_event: unknown, context: Context): Promise<void> => {
    const deadline = Date.now() + context.getRemainingTimeInMillis() / 2;
    const faults: unknown[] = [];
    const run = (task: () => Promise<unknown>): Promise<unknown> => task().catch((fault) => faults.push(fault));
    const runAll = (tasks: (() => Promise<unknown>)[]): Promise<unknown> => pMap(tasks, run, { concurrency: 8 });
    // A restored table must know what is deleted, suspended and private before anything is built from it, and what
    // is unlinked before anybody is erased. An app whose replay fails therefore waits for the next sweep.
    await run(() => sweepDeletedApps(store));
    const replayed = new Set<string>();
    const replay = (app: App) => (): Promise<unknown> => sweepAccess(store, app).then(() => replayed.add(app.id));
    await runAll((await listApps(store)).map(replay));
    const apps = (await listApps(store)).filter(({ id }) => replayed.has(id));
    const tasks = apps.flatMap((app) => APP_TASKS.map((task) => () => task(store, app)));
    await Promise.all([runAll(tasks), run(() => purgeDeletedApps(store, deadline))]);
    if (faults.length) throw new AggregateError(faults, faults.map(String).join('\n'));
  });
