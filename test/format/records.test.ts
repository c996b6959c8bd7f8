import { deflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { pack } from '../../shared/core/pack.ts';
import { recordType } from '../../shared/core/record-type.ts';
import { refreshPerson } from '../../shared/services/identity/refresh.ts';
import { unlinkAccount } from '../../shared/services/identity/unlink.ts';
import { writeActivity } from '../../shared/services/identity/write.ts';
import { nextBuildVersion, publish } from '../../shared/store/builds.ts';
import { JOB_FILES, loadJobFile } from '../../shared/store/job-files.ts';
import { readJob } from '../../shared/store/jobs.ts';
import { readChoice } from '../../shared/store/knowledge.ts';
import { itemKey, personKey } from '../../shared/store/people/keys.ts';
import { readCachedProfile } from '../../shared/store/people/profiles.ts';
import { readPerson } from '../../shared/store/people/read.ts';
import { readReceipt, updateReceipt } from '../../shared/store/receipts.ts';
import { readState } from '../../shared/store/state.ts';
import { advanceUpload, readImportRequest } from '../../shared/store/uploads.ts';
import { newStore } from '../store.ts';
import { knowledge } from '../store/people/simulation.ts';

// Records as the first release wrote them, in states that its fixture does not hold or that its answers do not show.

const store = await newStore();
const app = { id: 'app', secret: 'secret' };
const VERSION_1 = recordType('record');
const put = (partition, sk, fields) => store.table.put(VERSION_1, { pk: `app#${partition}`, sk, ...fields });

test('an unfinished upload keeps its place among erasures, and can be finished', async () => {
  await put('orders', 'u', { id: 'u', stamp: 7, options: '{"user":"ann"}' });
  await put('uploads', 'u', { id: 'u', state: 'importing', position: 10 });
  expect(await readImportRequest(store, app, 'u')).toMatchObject({ sequence: 7, options: { user: 'ann' } });
  expect(await advanceUpload(store, app, 'u', { position: 5 })).toBeUndefined();
  const finished = { state: 'stored', position: 20, buildVersion: 3 };
  expect(await advanceUpload(store, app, 'u', finished)).toMatchObject(finished);
});

test('a running build keeps its version, its sequence and its work files', async () => {
  await put('jobs', 'j', { id: 'j', type: 'build', stamp: 4 });
  await store.bucket.write('jobs/app/j/work/settings', pack({ params: { type: 'build', ticket: 6, stamp: 4 } }));
  await store.bucket.write('jobs/app/j/work/shared-parts', pack({ tags: [1] }));
  const run = { store, app, id: 'j' };
  expect(await readJob(store, app, 'j')).toMatchObject({ sequence: 4 });
  expect((await loadJobFile(run, JOB_FILES.settings)).params).toMatchObject({ buildVersion: 6, sequence: 4 });
  expect(await loadJobFile(run, JOB_FILES.sharedArtifacts)).toEqual({ tags: [1] });
});

test('a receipt keeps its build until it is given another', async () => {
  await put('erasures', 'e', { id: 'e', ticket: 5 });
  await updateReceipt(store, app, 'e', { cleaned: true });
  expect(await readReceipt(store, app, 'e')).toMatchObject({ buildVersion: 5, cleaned: true });
  await put('erasures', 'f', { id: 'f', ticket: 5 });
  await updateReceipt(store, app, 'f', { buildVersion: 9 });
  expect(await readReceipt(store, app, 'f')).toMatchObject({ buildVersion: 9 });
});

test('builds count on, and only a later one replaces the model', async () => {
  await put('state', 'head#builds', { tickets: 8, failed: { ticket: 8, message: 'No memory' } });
  await put('state', 'head#model', { ticket: 6, stamp: 4, systems: [] });
  await put('state', 'head#knowledge', { id: 'k', ticket: 2 });
  expect(await readChoice(store, app)).toMatchObject({ id: 'k', buildVersion: 2 });
  await publish(store, app, { buildVersion: 5 });
  expect(await readState(store, app)).toMatchObject({
    model: { buildVersion: 6, sequence: 4 },
    builds: { failed: { buildVersion: 8, message: 'No memory' } },
  });
  await publish(store, app, { buildVersion: await nextBuildVersion(store, app) });
  expect((await readState(store, app)).model.buildVersion).toBe(9);
});

test('a profile in order of arrival reads as a new one does, and the next refresh stores that', async () => {
  const ids = ['d', 'a', 'c', 'b', 'e'];
  const activity = ids.map((id) => ({ system: 'shop', resource: id, tag: id, verb: 'add', time: 1 }));
  const people = ['old', 'new'].map((id) => ({ id, activity }));
  await writeActivity(store, app, people, { sequence: 0, accepted: Date.now(), origin: 'table' });
  for (const { id } of people) await refreshPerson(store, app, personKey(app, id), knowledge);

  const key = itemKey(app, personKey(app, 'old'), 'profile');
  const [item] = await store.table.listRaw(key.pk, { prefix: key.sk });
  const personomy = { tags: ids.map((id) => [id, 1]), tagged: ids, untagged: [], disliked: [], text: '' };
  const data = deflateRawSync(JSON.stringify({ personomies: [['shop', personomy]] }));
  await store.table.putAll(VERSION_1, [{ ...item, data }]);

  // Maps are equal in any order, and lists are not.
  const read = async (id) => {
    const { tags, tagged } = (await readCachedProfile(store, app, id)).profile.get('shop');
    return { tags: [...tags.keys()], tagged };
  };
  expect(await read('old')).toEqual({ tags: ['a', 'b', 'c', 'd', 'e'], tagged: (await read('new')).tagged });
  await refreshPerson(store, app, personKey(app, 'old'), knowledge);
  expect(await readCachedProfile(store, app, 'old')).toEqual(await readCachedProfile(store, app, 'new'));
});

test('activity with no account goes with the only one of its system, and a far future time with none', async () => {
  const [user, ...accounts] = ['ann', '\0photos\0a1', '\0blog\0b1', '\0blog\0b2'];
  const facts = [
    ['shop', user, '\0', 0],
    ...accounts.map((account) => [account.split('\0')[1], account, '\0', 0]),
    ['photos', 'p', 'alps', 5],
    ['blog', 'b', 'jazz', 5],
    ['shop', 'r', 'folk', Date.UTC(2999, 0)],
  ];
  const strings = ['', ...new Set(facts.flatMap((fact) => fact.slice(0, 3)))];
  const column = (at) => facts.map((fact) => strings.indexOf(fact[at]));
  const zeros = facts.map(() => 0);
  const steps = facts.map((fact, i) => fact[3] - (i && facts[i - 1][3]));
  const data = deflateRawSync(JSON.stringify([strings, ...[0, 1, 2].map(column), zeros, zeros, steps, zeros]));
  const into = personKey(app, user);
  await store.table.put(VERSION_1, { ...itemKey(app, into, 'fresh', 'old'), data });
  for (const account of accounts) {
    const link = { into, since: 0, system: account.split('\0')[1] };
    const key = itemKey(app, personKey(app, account), 'control');
    await store.table.put(VERSION_1, { ...key, version: 1, rank: 0, erasures: [], link });
  }

  for (const account of accounts.slice(0, 2)) await unlinkAccount(store, app, personKey(app, account), knowledge);
  const held = async (id) =>
    (await readPerson(store, app, personKey(app, id))).activity.map((f) => `${f.tag} ${f.time}`);
  expect(await Promise.all([user, ...accounts.slice(0, 2)].map(held))).toEqual([['jazz 5', 'folk 0'], ['alps 5'], []]);
});
