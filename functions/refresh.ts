import pMap from 'p-map';
import { noteChanges } from '../shared/services/builds/schedule.ts';
import { loadApp } from '../shared/store/apps.ts';
import { loadKnowledge } from '../shared/store/knowledge.ts';
import { deleteErased } from '../shared/services/erasure/delete.ts';
import { REFRESH_MESSAGE } from '../shared/store/messages.ts';
import { queueRefresh } from '../shared/store/people/refresh-queue.ts';
import { listPersonKeys } from '../shared/store/people/read.ts';
import { refreshPerson } from '../shared/services/identity/refresh.ts';
import { openStore } from '../shared/store/store.ts';
import { queueHandler } from './queue.ts';

const store = openStore();

export const handler = queueHandler(REFRESH_MESSAGE, async (message) => {
  const app = await loadApp(store, message.app);
  if (!app) return;
  if ('bucket' in message) return queueRefresh(store, app, await listPersonKeys(store, app, message.bucket));
  const knowledge = await loadKnowledge(store, app);
  if ('erasure' in message) return deleteErased(store, app, message.erasure, knowledge);
  if (message.changes) await noteChanges(store, app, message.changes);
  const refresh = (key: string): Promise<void> => inTurn(key, () => refreshPerson(store, app, key, knowledge, message));
  await pMap(message.people, refresh, { concurrency: 2 });
});

const running = new Map<string, Promise<void>>();

/** A batch's messages are handled together. Those about one person wait for each other, and then have little to do. */
async function inTurn(key: string, task: () => Promise<void>): Promise<void> {
  const turn = running.get(key)?.then(task, task) ?? task();
  running.set(key, turn);
  try {
    await turn;
  } finally {
    if (running.get(key) === turn) running.delete(key);
  }
}
