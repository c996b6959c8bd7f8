import middy from '@middy/core';
import type { Context } from 'aws-lambda';
import pMap from 'p-map';
import { rebuildIfOutdated } from '../shared/services/builds/outdated.ts';
import { sweepApp } from '../shared/services/builds/schedule.ts';
import { expireUploads } from '../shared/services/import/abandon.ts';
import type { App } from '../shared/store/app.ts';
import { listApps } from '../shared/store/apps.ts';
import { sweepErasures } from '../shared/services/erasure/erasures.ts';
import { purgeDeletedApps } from '../shared/services/erasure/purge.ts';
import { readState } from '../shared/store/state.ts';
import { openStore, type Store } from '../shared/store/store.ts';
import { requestIds } from './telemetry.ts';

const store = openStore();

/** What is done for every app, every hour. */
const CHORES: ((store: Store, app: App) => Promise<unknown>)[] = [
  sweepErasures,
  sweepApp,
  async (_, app) => rebuildIfOutdated(store, app, (await readState(store, app)).model),
  expireUploads,
];

/** A chore that fails holds up no other, and fails the sweep once they have all run. */
export const handler = middy()
  .use(requestIds())
  .handler(async (_event: unknown, context: Context): Promise<void> => {
    const deadline = Date.now() + context.getRemainingTimeInMillis() / 2;
    const chores = (await listApps(store)).flatMap((app) => CHORES.map((chore) => () => chore(store, app)));
    chores.push(() => purgeDeletedApps(store, deadline));
    await pMap(chores, (chore) => chore(), { concurrency: 8, stopOnError: false });
  });
