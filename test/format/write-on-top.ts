import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { type Client, pages } from '../../client/client.ts';
import { awaitUpload, sendFile } from '../../client/upload.ts';
import { STATE_CACHE_MS } from '../../shared/store/state.ts';
import { until } from '../faults/workload.ts';

/** A fixture's finished work still shows as finished. */
export async function checkHistory(client: Client) {
  const { uploads } = await client.listUploads({});
  expect(uploads.map(({ name, state }) => `${name} ${state}`)).toEqual(['activity.csv served', 'courses.csv served']);
  const oldest = (await client.listJobs({})).jobs.at(-1);
  expect(await client.getJob({ id: oldest.id })).toMatchObject({
    state: 'done',
    result: { systems: expect.any(Array) },
  });
  expect(await client.getKnowledge()).toMatchObject({ state: 'served' });
}

/** Each change goes wrong if a counter starts again, or if a condition does not know the stored record. */
export async function writeOnTop(client: Client) {
  const tagsOf = async (user: string, system: string) =>
    (await client.getProfile({ user })).systems[system]?.tags.map(({ tag }) => tag);
  const exported = async () => (await Array.fromAsync(pages(client.exportApp, {}))).flatMap(({ records }) => records);

  // A resource that was imported, and one that was posted.
  const resources = ['archaeology', 'pottery'].map((id) => ({ system: 'courses', id, title: 'Renamed' }));
  await client.postResources({ resources });
  const renamed = (records) => records.filter(({ title }) => title === 'Renamed');
  expect(renamed(await exported())).toMatchObject(resources);
  await sleep(STATE_CACHE_MS);
  expect(renamed((await client.listResources({ system: 'courses', limit: 100 })).resources)).toMatchObject(resources);

  // An erased person starts afresh, and what they did before stays out. Merged and linked ids still forward.
  const time = '2001-01-01T00:00:00Z';
  const { rejected } = await client.postEvents({
    events: [
      { type: 'tag', system: 'photos', user: 'newcomer-2', tags: ['before'], time },
      { type: 'tag', system: 'photos', user: 'newcomer-2', tags: ['afresh'] },
      { type: 'tag', system: 'photos', user: 'visitor', tags: ['merged'] },
      { type: 'tag', system: 'bookmarks', account: 'a1', tags: ['linked'] },
    ],
  });
  expect(rejected).toMatchObject([{ index: 0 }]);
  expect(await tagsOf('newcomer-2', 'photos')).toEqual(['afresh']);
  expect(await tagsOf('ann', 'photos')).toEqual(['merged', 'owl']);
  expect(await tagsOf('ann', 'bookmarks')).toEqual(['jazz', 'linked']);

  const { model } = await client.getModel();
  const upload = await sendFile(client, new Blob(['system,user,resource,tag\ncourses,zoe,pottery,clay']));
  const erasures = await Promise.all(['ann', 'newcomer-1', 'newcomer-2'].map((user) => client.eraseUser({ user })));
  for (const { id } of erasures) await until(async () => (await client.getErasure({ id })).state === 'done');
  expect(await awaitUpload(client, upload.id)).toMatchObject({ state: 'served' });
  expect((await client.getModel()).model.job).not.toBe(model.job);
  const users = new Set((await exported()).map(({ user }) => user));
  expect(['ann', 'newcomer-1', 'newcomer-2', 'zoe'].filter((user) => users.has(user))).toEqual(['zoe']);
}
