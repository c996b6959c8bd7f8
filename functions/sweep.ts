import middy from '@middy/core';
import type { Context } from 'aws-lambda';
import pMap from 'p-map';
import { rebuildIfOutdated } from '../shared/services/builds/outdated.ts';
import { sweepBuilds } from '../shared/services/builds/schedule.ts';
import { expireUploads } from '../shared/services/import/abandon.ts';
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
];

/** A task that fails holds up no other, and fails the sweep once they have all run. */
export const handler = middy()
  .use([requestIds(), timeLimit()])
  .handler(async (_event: unknown, context: Context): Promise<void> => {
    const deadline = Date.now() + context.getRemainingTimeInMillis() / 2;
    const tasks = (await listApps(store)).flatMap((app) => APP_TASKS.map((task) => () => task(store, app)));
    tasks.push(() => purgeDeletedApps(store, deadline));
    await pMap(tasks, (task) => task(), { concurrency: 8, stopOnError: false });
  });
