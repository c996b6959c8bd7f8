import { scheduleBuild } from '../shared/services/builds/schedule.ts';
import { loadApp } from '../shared/store/apps.ts';
import { BUILD_MESSAGE } from '../shared/store/messages.ts';
import { openStoreWithJobs } from '../shared/store/store.ts';
import { queueHandler } from './queue.ts';

const store = openStoreWithJobs();

export const handler = queueHandler(BUILD_MESSAGE, async (message) => {
  const app = await loadApp(store, message.app);
  if (app) await scheduleBuild(store, app, message.after);
});
