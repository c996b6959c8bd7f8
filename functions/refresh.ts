import pMap from 'p-map';
import { loadApp } from '../shared/store/apps.ts';
import { noteChanges } from '../shared/store/builds.ts';
import { loadKnowledge } from '../shared/store/knowledge.ts';
import { cleanUp } from '../shared/store/people/erasures.ts';
import { queueRefresh, type RefreshMessage } from '../shared/store/people/messages.ts';
import { keysIn } from '../shared/store/people/read.ts';
import { refreshPerson } from '../shared/store/people/refresh.ts';
import { openStore } from '../shared/store/store.ts';
import { queueHandler } from './queue.ts';

const store = openStore();

export const handler = queueHandler<RefreshMessage>(async (message) => {
  const app = await loadApp(store, message.app);
  if (!app) return;
  if ('bucket' in message) return queueRefresh(store, app, await keysIn(store, app, message.bucket));
  const knowledge = await loadKnowledge(store, app);
  if ('erasure' in message) return cleanUp(store, app, message.erasure, knowledge);
  if (message.changes) await noteChanges(store, app, message.changes);
  await pMap(message.people, (key) => refreshPerson(store, app, key, knowledge), { concurrency: 2 });
});
