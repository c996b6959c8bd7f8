import { DynamoDBClient, paginateScan } from '@aws-sdk/client-dynamodb';
import { afterEach, expect, test, vi } from 'vitest';
import { clientConfig } from '../../infra/local/emulators.ts';
import { fromAttributes } from '../../shared/store/aws/attributes.ts';
import { changeResources } from '../../shared/services/catalogue/change.ts';
import { personId } from '../../shared/domain/activity.ts';
import { erase } from '../../shared/services/erasure/erasures.ts';
import { linkPeople } from '../../shared/services/identity/links.ts';
import { unlinkAccount } from '../../shared/services/identity/unlink.ts';
import { writeActivity } from '../../shared/services/identity/write.ts';
import { createApp, loadApp, markDeleted, updateApp } from '../../shared/store/apps.ts';
import { readCatalogue } from '../../shared/store/catalogue.ts';
import { bootstrapOperator, createKey, expireKey, findCaller, isLive, revokeKey } from '../../shared/store/keys.ts';
import { cachedLog, logKeys } from '../../shared/store/log.ts';
import { personKey } from '../../shared/store/people/keys.ts';
import { readProfile } from '../../shared/store/people/profiles.ts';
import { readSequence } from '../../shared/store/sequence.ts';
import { readState } from '../../shared/store/state.ts';
import { declareSystem, dropSystem, ensureSystems } from '../../shared/store/systems.ts';
import { newStore } from '../store.ts';
import { knowledge } from '../store/people/simulation.ts';

// The sweep on a table that is put back as it was, beside a bucket that is not.

const store = await newStore();
vi.doMock('../../shared/store/store.ts', () => ({ openStore: () => store }));
const { handler } = await import('../../functions/sweep.ts');
const sweep = () => handler({}, { awsRequestId: 'test', getRemainingTimeInMillis: () => 170_000 });

const client = new DynamoDBClient(clientConfig(store.endpoints.dynamodb));
const scan = async () =>
  (await Array.fromAsync(paginateScan({ client }, { TableName: store.names.Table }))).flatMap(({ Items }) =>
    Items.map(fromAttributes),
  );

/** Gives the function that restores the table and sweeps it. */
async function backUp() {
  const items = await scan();
  return async () => {
    await store.table.deleteAll(await scan());
    for (const [version, some] of Map.groupBy(items, ({ format }) => format))
      await store.table.putAll({ version }, some);
    await sweep();
  };
}

afterEach(async () => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  await store.table.deleteAll(await scan());
  await store.bucket.deleteUnder('');
});

const pass = (milliseconds) => vi.setSystemTime(Date.now() + milliseconds);
const works = async ({ key }) => {
  const caller = await findCaller(store, key);
  return caller !== undefined && isLive(caller.key);
};
const change = (app, id, fields) => changeResources(store, app, [{ system: 'shop', id, ...fields }]);
const setPrivate = (app, name, isPrivate) => declareSystem(store, app, { name, private: isPrivate });

async function accessOf(app) {
  const resources = (await readCatalogue(store, app)).filter(({ hidden, deleted }) => !hidden && !deleted);
  return {
    suspended: (await loadApp(store, app.id)).suspended,
    systems: Object.fromEntries((await readState(store, app)).systems.map((system) => [system.name, system.private])),
    shown: resources.map(({ id }) => id).sort(),
  };
}

async function newApp() {
  const app = await createApp(store, { name: 'test' });
  for (const name of ['shop', 'diary', 'old']) await setPrivate(app, name, false);
  for (const id of ['a', 'b', 'c']) await change(app, id, { title: id });
  return app;
}

test.each(['this release', 'a release without the ledger'])('a restore keeps what %s took away', async (release) => {
  const [app, doomed] = [await newApp(), await createApp(store, { name: 'doomed' })];
  const [kept, revoked, rotated] = await Promise.all([1, 2, 3].map(() => createKey(store, app, { scopes: ['read'] })));
  const [operator, lost] = [await bootstrapOperator(store), await createKey(store, doomed, { scopes: ['admin'] })];
  const activity = [{ system: 'old', resource: 'r', tag: 'jazz', verb: 'add', time: 1 }];
  await writeActivity(store, app, [{ id: 'ann', activity }], { sequence: await readSequence(store, app) });
  if (release === 'this release') await sweep();
  const restore = await backUp();

  const writes = vi.spyOn(store.bucket, 'write');
  if (release !== 'this release') writes.mockResolvedValue();
  await revokeKey(store, app, revoked.id);
  await revokeKey(store, { id: 'default' }, operator.id);
  await expireKey(store, app, rotated.id, 600);
  await setPrivate(app, 'diary', true);
  await ensureSystems(store, app, [{ name: 'new', private: true }]);
  await dropSystem(store, app, 'old');
  await change(app, 'a', { hidden: true });
  await change(app, 'b', { deleted: true });
  await updateApp(store, app.id, { suspended: true });
  await markDeleted(store, doomed.id);
  writes.mockRestore();
  // The checkpoint of the live table moves past the entries, and that of the backup does not.
  pass(2 * 3_600_000);
  await sweep();

  await restore();
  expect(await accessOf(app)).toEqual({ suspended: true, systems: { shop: false, diary: true }, shown: ['c'] });
  expect(await Promise.all([kept, revoked, rotated, operator, lost].map(works))).toEqual([
    true,
    ...Array(4).fill(false),
  ]);
  expect((await readProfile(store, app, 'ann'))?.get('old')).toBeUndefined();
  expect(await ensureSystems(store, app, [{ name: 'new', private: false }])).toContainEqual({
    name: 'new',
    private: true,
  });
});

test('what was opened again stays open, before a restore or after it, and another sweep does nothing', async () => {
  const app = await newApp();
  const restore = await backUp();
  for (const isClosed of [true, false]) {
    await setPrivate(app, 'diary', isClosed);
    await change(app, 'a', { hidden: isClosed });
    await updateApp(store, app.id, { suspended: isClosed });
  }
  await change(app, 'unknown to the backup', { hidden: false });
  await setPrivate(app, 'shop', true);
  await change(app, 'b', { deleted: true });
  await change(app, 'b', { title: 'Lost', hidden: false });
  await dropSystem(store, app, 'old');
  await restore();
  expect(await accessOf(app)).toEqual({ suspended: false, systems: { shop: true, diary: false }, shown: ['a', 'c'] });

  for (const name of ['shop', 'old']) await setPrivate(app, name, false);
  await change(app, 'b', { title: 'Back' });
  const open = { suspended: false, systems: { shop: false, diary: false, old: false }, shown: ['a', 'b', 'c'] };
  const before = await readState(store, app);
  await sweep();
  expect(await readState(store, app)).toEqual(before);

  // Every entry is applied once more.
  await store.table.deleteAll(await store.table.listRaw(`${app.id}#access`));
  await sweep();
  expect(await accessOf(app)).toEqual(open);
});

test('a restore keeps an unlink, so that erasing one side takes nothing from the other', async () => {
  const app = await newApp();
  const delivery = async () => ({ sequence: await readSequence(store, app), accepted: Date.now(), origin: 'own' });
  const links = ['ann', 'bob', 'cy'].map((user) => ({ from: { system: 'shop', account: `${user}1` }, user }));
  const ids = links.flatMap(({ from, user }) => [user, personId(from)]);
  const own = (id, i) => ({ id, activity: [{ system: 'shop', resource: `r${i}`, tag: 'jazz', verb: 'add', time: 1 }] });
  await writeActivity(store, app, ids.map(own), await delivery());
  await linkPeople(store, app, links, await delivery());
  for (const { from } of links.slice(2)) await unlinkAccount(store, app, personKey(app, personId(from)), knowledge);
  await linkPeople(store, app, links, await delivery());
  // The marks go, so that the first unlink is applied again to the later link.
  await store.table.deleteAll((await scan()).filter(({ sk }) => sk.startsWith('mark#')));
  const restore = await backUp();

  for (const { from } of links.slice(0, 2)) await unlinkAccount(store, app, personKey(app, personId(from)), knowledge);
  for (const id of [ids[1], 'bob']) await erase(store, app, id);
  await restore();
  const held = await Promise.all(ids.map(async (id) => (await readProfile(store, app, id))?.get('shop').tagged.sort()));
  expect(held).toEqual([['r0'], undefined, undefined, ['r3'], ['r4', 'r5'], ['r4', 'r5']]);
});

test('the sweep finishes a revocation that was interrupted', async () => {
  const app = await createApp(store, { name: 'test' });
  const made = await createKey(store, app, { scopes: ['read'] });
  vi.spyOn(store.table, 'delete').mockRejectedValueOnce(new Error('Crash'));
  await expect(revokeKey(store, app, made.id)).rejects.toThrow('Crash');
  await sweep();
  expect(await works(made)).toBe(false);
});

test('the sweep does not lay a showing that lost its mark over a model in which the resource is hidden again', async () => {
  const app = await newApp();
  await sweep();
  const marks = () => store.table.listRaw(`${app.id}#access`, { prefix: 'mark#' });
  await change(app, 'a', { hidden: false });
  await store.table.deleteAll(await marks());
  await change(app, 'a', { hidden: true });
  // As a build does.
  await store.table.deleteAll(await logKeys(store, app));
  await sweep();
  expect((await cachedLog(store, app, await readState(store, app))).log.changes).toEqual([]);
});
