import { expect, test } from 'vitest';
import { noteChanges } from '../../shared/services/builds/schedule.ts';
import { changeResources } from '../../shared/services/catalogue/change.ts';
import { markServed, publish } from '../../shared/store/builds.ts';
import { writeResources } from '../../shared/store/catalogue.ts';
import { cachedLog, logKeys } from '../../shared/store/log.ts';
import { readState } from '../../shared/store/state.ts';
import { newStore } from '../store.ts';

const app = { id: 'app', secret: 'secret' };
const systems = [{ name: 'shop', assignments: 1000, interactions: 0, resources: 1_000_000 }];
const MINUTE = 60_000;

/** A store whose model took a minute to build, that many minutes ago. */
async function storeWithModel(age) {
  const store = await newStore();
  await publish(store, app, { buildVersion: 7, systems, builtAt: Date.now() - age * MINUTE, buildMs: MINUTE });
  return store;
}

test('live changes ask for one build, once they pass a twentieth of the model', async () => {
  const store = await storeWithModel(11);
  await noteChanges(store, app, 50);
  expect(await store.drain('build')).toEqual([]);
  for (const count of [1, 100]) await noteChanges(store, app, count);
  expect(await store.drain('build')).toEqual([{ app: 'app', after: 7 }]);
});

test('a long log waits for the interval, and a very long one does not', async () => {
  const store = await storeWithModel(0);
  const resources = Array.from({ length: 6000 }, (_, i) => ({ system: 'shop', id: `${i}` }));
  await changeResources(store, app, resources);
  expect(await store.drain('build')).toEqual([]);
  await changeResources(store, app, resources);
  expect(await store.drain('build')).toEqual([{ app: 'app', after: 7 }]);
});

test('a build that finishes late does not replace a later one', async () => {
  const store = await storeWithModel(0);
  await publish(store, app, { buildVersion: 6, systems });
  expect((await readState(store, app)).model.buildVersion).toBe(7);
});

test('a handler that read the log while a build was emptying it drops those changes', async () => {
  const store = await storeWithModel(0);
  const changes = async () => (await cachedLog(store, app, await readState(store, app))).log.changes;
  await writeResources(store, app, [{ system: 'shop', id: 'r', title: 'Old' }], { sequence: 1, time: 1, live: true });
  await publish(store, app, { buildVersion: 8, systems });
  expect(await changes()).toMatchObject([{ title: 'Old' }]);
  await store.table.deleteAll(await logKeys(store, app));
  await markServed(store, app, 8);
  expect(await changes()).toEqual([]);
});
