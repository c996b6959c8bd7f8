import { deflateRawSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { LIMITS } from '../../../shared/contract/limits.ts';
import { recordType } from '../../../shared/core/record-type.ts';
import { measureActivity } from '../../../shared/domain/activity.ts';
import { deleteErased } from '../../../shared/services/erasure/delete.ts';
import { erase } from '../../../shared/services/erasure/erasures.ts';
import { exportApp } from '../../../shared/services/identity/export.ts';
import { linkPeople } from '../../../shared/services/identity/links.ts';
import { refreshPerson } from '../../../shared/services/identity/refresh.ts';
import { writeActivity } from '../../../shared/services/identity/write.ts';
import { itemKey, personKey } from '../../../shared/store/people/keys.ts';
import { listItems, listSegments, readPeople, readPerson } from '../../../shared/store/people/read.ts';
import { readSequence } from '../../../shared/store/sequence.ts';
import { newStore } from '../../store.ts';
import { knowledge } from './simulation.ts';

vi.mock('../../../shared/contract/limits.ts', async (original) => {
  const limits = await original();
  return { ...limits, LIMITS: { ...limits.LIMITS, personSize: 64_000 } };
});

const store = await newStore();
let apps = 0;
const newApp = () => ({ id: `app-${++apps}`, secret: 'secret' });
const delivery = async (app) => ({ sequence: await readSequence(store, app), accepted: Date.now(), origin: 'own' });

/** Each fact takes about 60. */
const facts = (from, count, more = {}) =>
  Array.from({ length: count }, (_, i) => ({
    system: 'shop',
    resource: `r${from + i}`,
    tag: 'jazz',
    verb: 'add',
    time: 1,
    ...more,
  }));

const write = async (app, id, activity) =>
  !(await writeActivity(store, app, [{ id, activity }], await delivery(app))).refused.length;
const held = async (app, id) => (await readPerson(store, app, personKey(app, id)))?.activity ?? [];

test('a write that would take a person past the limit stores nothing, and a repeated one always fits', async () => {
  const app = newApp();
  expect(await write(app, 'ann', facts(0, 2000))).toBe(false);
  expect(await held(app, 'ann')).toEqual([]);
  for (let i = 0; i < 8; i++) expect(await write(app, 'ann', facts(0, 900))).toBe(true);
  expect(await write(app, 'ann', facts(900, 300))).toBe(false);
  expect(await held(app, 'ann')).toHaveLength(900);
});

test('small writes end near the limit, are then refused unread, and fit again after an erasure', async () => {
  const app = newApp();
  await write(app, 'ann', facts(0, 1050));
  let next = 1050;
  while (next < 1500 && (await write(app, 'ann', facts(next, 15)))) next += 15;
  expect(measureActivity(await held(app, 'ann')) / LIMITS.personSize).toBeCloseTo(1.05, 0.7);

  const query = vi.spyOn(store.table, 'queryRaw');
  expect(await write(app, 'ann', facts(next, 15))).toBe(false);
  expect(query.mock.calls.filter(([partition]) => partition.includes('#people#'))).toEqual([]);
  expect(await write(app, 'ann', facts(0, 1, { verb: 'remove', time: 2 }))).toBe(true);

  await erase(store, app, 'ann', 'shop');
  expect(await write(app, 'ann', facts(next, 15))).toBe(true);
});

test('a text counts once for each resource, in whatever order its tags come', async () => {
  const app = newApp();
  const tagged = (text, tags) => tags.map((tag) => facts(0, 1, { tag, text: text.padEnd(5000) })[0]);
  const tags = (suffix) => Array.from({ length: 40 }, (_, i) => `${i}${suffix}`);
  for (const name of ['a', 'b']) expect(await write(app, 'ann', tagged(name, tags(name)))).toBe(true);
  await refreshPerson(store, app, personKey(app, 'ann'), knowledge);
  expect(measureActivity(await held(app, 'ann'))).toBeLessThan(15_000);
  expect(await write(app, 'bob', facts(0, 20, { text: 'a'.padEnd(5000) }))).toBe(false);
});

test('merges cannot take a person past the limit, one by one or in bulk', async () => {
  const app = newApp();
  const visitors = ['a', 'b', 'c'];
  for (const [i, id] of visitors.entries()) await write(app, id, facts(500 * i, 500));
  const merges = visitors.map((user) => ({ from: { user }, user: 'ann' }));
  expect(await linkPeople(store, app, merges, await delivery(app))).toEqual(['linked', 'linked', 'full']);
  expect([(await held(app, 'ann')).length, (await held(app, 'c')).length]).toEqual([1000, 500]);
});

test.for([
  ['one segment that unpacks to too much', 1, 300_000],
  ['too many segments', 30, 10_000],
])('a person whom format 1 stored with %s holds up nobody, and can be erased', async ([, count, length]) => {
  const app = newApp();
  const key = personKey(app, 'stranger');
  await write(app, 'ann', facts(0, 1));
  const segments = Array.from({ length: count }, (_, i) => {
    const strings = ['notes', `r${i}`, 't', `${i}`.padEnd(length, 'x'), 'stranger', '\0', ''];
    const columns = [strings, [0, 0], [1, 4], [2, 5], [3, 6], [0, 0], [0, 0], [0, 0]];
    return { ...itemKey(app, key, 'fresh', `${i}`), data: deflateRawSync(JSON.stringify(columns)) };
  });
  await store.table.putAll(recordType('segment'), segments);

  expect(await Array.fromAsync(readPeople(store, app), ({ id }) => id)).toEqual(['ann']);
  expect((await exportApp(store, app)).records.map(({ type }) => type).sort()).toEqual(['error', 'tag']);
  await expect(held(app, 'stranger')).rejects.toThrow('Erase them');

  const receipt = await erase(store, app, 'stranger');
  expect(receipt.found).toBe(true);
  await deleteErased(store, app, receipt.id, knowledge);
  expect(listSegments({ items: await listItems(store, app, key, 'fresh', 'end') })).toEqual([]);
});
