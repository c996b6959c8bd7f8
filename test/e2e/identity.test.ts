import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { sendFile } from '../../client/upload.ts';
import { loadApp } from '../../shared/store/apps.ts';
import { writeActivity } from '../../shared/services/identity/write.ts';
import { until } from '../faults/workload.ts';
import { newApp, stack } from '../stack.ts';

/** Waits until the rows are stored, and not for the build. */
async function upload({ client }, content, options = {}) {
  const { id } = await sendFile(client, new Blob([content]), options);
  return until(async () => {
    const state = await client.getUpload({ id });
    return !['waiting', 'importing'].includes(state.state) && state;
  });
}

const recordsOf = ({ client }, whom) =>
  client.exportUser(whom).then(
    ({ records }) => records.filter(({ resource }) => resource),
    (error) => (error.status === 404 ? [] : Promise.reject(error)),
  );
const tagsOf = async (app, whom) =>
  (await recordsOf(app, whom)).flatMap(({ type, tags }) => (type === 'tag' ? tags : [])).sort();
const tag = (whom, name, more = {}) => ({
  type: 'tag',
  system: 'photos',
  resource: 'p',
  tags: [name],
  ...whom,
  ...more,
});

const [ann, a1, a2] = [{ user: 'ann' }, { system: 'photos', account: 'a1' }, { system: 'photos', account: 'a2' }];

async function withTwoAccounts() {
  const app = await newApp();
  await app.client.postEvents({ events: [tag(a1, 'before'), tag(a1, 'both'), tag(ann, 'own', { system: 'shop' })] });
  for (const account of [a1, a2]) await app.client.linkAccount({ ...ann, ...account });
  await app.client.postEvents({ events: [tag(a1, 'after'), tag(a2, 'other'), tag(a2, 'both'), tag(ann, 'direct')] });
  return app;
}

test.concurrent('erasing by a linked account erases the whole person', async () => {
  const app = await withTwoAccounts();
  expect(await app.client.eraseUser(a1)).not.toHaveProperty('system');
  expect(await Promise.all([ann, a1, a2].map((whom) => tagsOf(app, whom)))).toEqual([[], [], []]);
});

test.concurrent('an account that is unlinked takes its own history along, even after an export', async () => {
  const [app, copy] = await Promise.all([withTwoAccounts(), newApp()]);
  await upload(copy, (await app.client.exportApp()).records.map((line) => JSON.stringify(line)).join('\n'));
  await expect(app.client.unlinkAccount({ ...a1, user: 'bob' })).rejects.toMatchObject({ status: 409 });
  await expect(app.client.unlinkAccount({ ...a1, account: 'a3' })).rejects.toMatchObject({ status: 404 });

  await app.cli('unlink', '--system', 'photos', '--account', 'a1');
  await app.client.unlinkAccount(a1);
  await copy.client.unlinkAccount(a1);
  for (const one of [app, copy]) {
    expect(await tagsOf(one, ann)).toEqual(['both', 'direct', 'other', 'own']);
    expect(await tagsOf(one, a1)).toEqual(['after', 'before', 'both']);
  }
  await upload(app, 'user,system,account\nbob,photos,a1');
  expect(await tagsOf(app, { user: 'bob' })).toEqual(['after', 'before', 'both']);
});

test.concurrent('a table links an account that an erasure released to another user, and not to the same', async () => {
  const app = await withTwoAccounts();
  await app.client.eraseUser({ ...ann, system: 'photos' });
  const { counts } = await upload(app, 'user,system,account\nbob,photos,a1\nann,photos,a2');
  expect(counts).toMatchObject({ links: 1, skipped: 1 });
});

test.concurrent('among undated rows the later upload and the later line hold', async () => {
  const app = await newApp();
  await upload(app, 'system,user,resource,rating\nfilms,ann,dune,1\nfilms,ann,up,5\nfilms,visitor,heat,5');
  await upload(app, 'system,user,resource,rating\nfilms,ann,dune,5\nfilms,ann,up,1\nfilms,ann,heat,1');
  await upload(
    app,
    'type,system,user,resource,tag\n' + ['tag', 'untag', 'tag'].map((type) => `${type},films,ann,up,fun`).join('\n'),
  );
  await app.client.mergeUsers({ from: 'visitor', into: 'ann' });
  const states = (await recordsOf(app, ann)).map(({ type, resource, value = 1 }) => `${type} ${resource} ${value}`);
  expect(states).toEqual(['interact dune 1', 'interact heat 0', 'interact up 0', 'tag up 1']);
});

test.concurrent('a time in the future outlives neither an untag nor an erasure', async () => {
  const app = await newApp();
  const soon = new Date(Date.now() + 3_600_000).toISOString();
  const table = `system,user,resource,tag,time\nphotos,ann,p,row,2999-01-01\nphotos,ann,p,soon,${soon}`;
  const events = [tag(ann, 'event', { time: '2999-01-01' })];
  expect((await upload(app, table)).notes).toEqual([expect.stringContaining('future')]);
  await app.client.postEvents({ events });
  expect(await tagsOf(app, ann)).toEqual(['event', 'row', 'soon']);
  await app.client.postEvents({ events: [tag(ann, '', { type: 'untag', tags: ['row', 'soon', 'event'] })] });
  expect(await tagsOf(app, ann)).toEqual([]);

  await app.client.eraseUser(ann);
  expect((await upload(app, table)).skipped.erased).toBe(2);
  expect((await app.client.postEvents({ events })).accepted).toBe(0);
});

test.concurrent('every id that is stored fits a query, and a longer one of format 1 is still reached', async () => {
  const app = await newApp();
  const [system, longest, tooLong] = ['界'.repeat(128), `${'界'.repeat(766)}é`, '界'.repeat(1200)];
  const events = [{ account: longest }, { user: tooLong }, { ...ann, resource: tooLong }];
  const { rejected } = await app.client.postEvents({ events: events.map((whom) => tag(whom, 't', { system })) });
  expect(rejected.map(({ message }) => message)).toEqual(Array(2).fill(expect.stringContaining('2300 bytes')));
  expect((await upload(app, `system,user,resource\ns,${tooLong},r\ns,ann,${tooLong}\ns,ann,r`)).counts.rejected).toBe(
    2,
  );
  const get = (whom) => app.request('GET', `/v1/users/export?${new URLSearchParams(whom)}`);
  expect((await get({ system, account: longest })).status).toBe(200);

  const activity = [{ system: 's', resource: 'r', tag: 'old', verb: 'add', time: 1 }];
  const delivery = { sequence: 0, accepted: Date.now(), origin: 'table' };
  await writeActivity(stack.store, await loadApp(stack.store, app.id), [{ id: tooLong, activity }], delivery);
  expect((await get({ user: tooLong })).status).toBe(413);
  expect(await tagsOf(app, { user: tooLong })).toEqual(['old']);
  expect(await app.client.eraseUser({ user: tooLong })).toMatchObject({ found: true });
});

test.concurrent('a small file that unpacks to more than a person can hold is refused, and costs others nothing', async () => {
  const app = await newApp();
  const filler = gzipSync(`${'x'.repeat(99_900)}\n`);
  const rows = Array.from({ length: 700 }, (_, i) => [gzipSync(`stranger,r${i},t,${i} `), filler]).flat();
  const file = (...more) => Buffer.concat([gzipSync('user,resource,tag,text\n'), ...rows, ...more]);
  const own = await upload(app, file(), { user: 'stranger', system: 'notes' });
  expect(own).toMatchObject({ state: 'failed', error: expect.stringContaining('64 million characters') });
  const table = await upload(app, file(gzipSync('ann,r,t,')), { system: 'notes' });
  expect(table).toMatchObject({ counts: { assignments: 1, rejected: 700 }, rejected: [{ line: 2 }] });
  expect(await recordsOf(app, { user: 'stranger' })).toEqual([]);
});

test.concurrent('erasing somebody unknown starts no build', async () => {
  const { client } = await newApp();
  const { id } = await client.eraseUser({ user: 'nobody' });
  await until(async () => (await client.getErasure({ id })).state === 'done');
  expect((await client.listJobs()).jobs).toEqual([]);
});
