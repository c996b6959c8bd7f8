import { loadApp } from '../shared/store/apps.ts';
import { parseArrivals } from '../shared/services/import/arrival.ts';
import { refuseIfBlocked } from '../shared/services/import/blocked.ts';
import { importArrival } from '../shared/services/import/import.ts';
import { NOTIFICATION } from '../shared/store/messages.ts';
import { openStoreWithImports } from '../shared/store/store.ts';
import { queueHandler } from './queue.ts';
import { logger } from './telemetry.ts';

/** Ample for reading and storing one more batch. */
const RESERVE_MS = 5 * 60_000;

const store = openStoreWithImports();

export const handler = queueHandler(NOTIFICATION, async (notification, context) => {
  const isOutOfTime = (): boolean => context.getRemainingTimeInMillis() < RESERVE_MS;
  for (const arrival of parseArrivals(notification)) {
    const app = await loadApp(store, arrival.app);
    if (!app) {
      logger.warn('A file under uploads/ belongs to no app, and is left to expire', { app: arrival.app });
      continue;
    }
    if (notification.app) await refuseIfBlocked(store, app, arrival);
    if (!notification.app || !(await importArrival(store, app, arrival, { isOutOfTime }))) {
      // S3 names no message group, so a new file first takes its place among its app's messages in the fair queue.
      return store.importQueue.send([{ ...notification, app: app.id }]);
    }
  }
});
