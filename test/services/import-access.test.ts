import { expect, test, vi } from 'vitest';
import { changeResources } from '../../shared/services/catalogue/change.ts';
import { exportApp } from '../../shared/services/identity/export.ts';
import { importArrival } from '../../shared/services/import/import.ts';
import { createApp } from '../../shared/store/apps.ts';
import { readCatalogue } from '../../shared/store/catalogue.ts';
import { randomId } from '../../shared/store/id.ts';
import { readState } from '../../shared/store/state.ts';
import { declareSystem, dropSystem } from '../../shared/store/systems.ts';
import { acceptUpload, presignedPrefix, readUpload } from '../../shared/store/uploads.ts';
import { toJsonLines } from '../importers/files.ts';
import { newStore } from '../store.ts';

vi.stubEnv('PRICES', '{}');

const store = await newStore();
const SHOP = { name: 'shop', private: false };
const rows = (fields) => ['hid', 'gone'].map((id) => ({ type: 'resource', system: 'shop', id, ...fields }));

/** Accepts an upload, and gives the function that imports it and returns its notes. */
async function accept(app, lines, { accepted = Date.now() } = {}) {
  const id = randomId();
  const key = presignedPrefix(app) + id;
  await acceptUpload(store, app, { id, key, accepted, options: {}, admin: true });
  return async () => {
    await store.bucket.write(key, toJsonLines(...lines));
    const { body, size, etag } = await store.bucket.open(key);
    body.resume();
    await importArrival(store, app, { app: app.id, key, size, etag, time: accepted }, { isOutOfTime: () => false });
    return (await readUpload(store, app, id)).report.notes;
  };
}
const importLines = async (...input) => (await accept(...input))();
const shown = async (app) => (await readCatalogue(store, app)).filter((r) => !r.hidden && !r.deleted).map((r) => r.id);

async function setUp() {
  const app = await createApp(store, { name: 'test' });
  await importLines(app, [{ type: 'system', ...SHOP }, ...rows({ title: 'Old', hidden: false })]);
  const { records } = await exportApp(store, app);
  const narrow = async () => {
    await declareSystem(store, app, { ...SHOP, private: true });
    await changeResources(store, app, [
      { system: 'shop', id: 'hid', hidden: true },
      { system: 'shop', id: 'gone', deleted: true },
    ]);
  };
  return { app, records, narrow };
}

async function expectNothingWidened(app, notes) {
  expect((await readState(store, app)).systems).toEqual([{ ...SHOP, private: true }]);
  expect(await shown(app)).toEqual([]);
  expect(notes.map((note) => /stays? (\w+)/.exec(note)[1]).sort()).toEqual(['deleted', 'hidden', 'private']);
}

test('an older export shows nothing again, however often it is imported, and its report says so', async () => {
  const { app, records, narrow } = await setUp();
  await narrow();
  for (const _ of [1, 2]) await expectNothingWidened(app, await importLines(app, records));
});

test.each(['was accepted', 'reached the bucket'])('nor does a file that %s before the change', async (how) => {
  const { app, narrow } = await setUp();
  const [lines, accepted] = [[{ type: 'system', ...SHOP }, ...rows({ hidden: false })], Date.now() - 1];
  const finish = how === 'was accepted' ? await accept(app, lines) : () => importLines(app, lines, { accepted });
  await narrow();
  await expectNothingWidened(app, await finish());
});

test('nor does it undo a file that withheld resources under the dates that they had', async () => {
  const { app, records } = await setUp();
  const { added } = records.find(({ type }) => type === 'resource');
  const [hid, gone] = rows({ added });
  await importLines(app, [
    { type: 'system', ...SHOP, private: true },
    { ...hid, hidden: true },
    { ...gone, deleted: true },
  ]);
  await expectNothingWidened(app, await importLines(app, records));
});

test('an old deletion of a hidden resource does not let a less old row show it', async () => {
  const { app, records, narrow } = await setUp();
  await narrow();
  await importLines(app, rows({ deleted: true, added: '2020-01-01' }));
  await importLines(app, records);
  expect(await shown(app)).toEqual([]);
});

test('a new file without dates shows resources again', async () => {
  const { app, narrow } = await setUp();
  await narrow();
  expect(await importLines(app, rows({ hidden: false }))).toEqual([]);
  expect((await shown(app)).sort()).toEqual(['gone', 'hid']);
});

test('a file makes a system private, even if a later line has it as public', async () => {
  const { app } = await setUp();
  await importLines(
    app,
    [true, false].map((isPrivate) => ({ type: 'system', name: 'shop', private: isPrivate })),
  );
  expect((await readState(store, app)).systems).toEqual([{ ...SHOP, private: true }]);
});

test("a slow upload's line for a system does not bring back one that was deleted", async () => {
  const { app, records } = await setUp();
  const finish = await accept(app, records);
  await dropSystem(store, app, 'shop');
  await finish();
  expect((await readState(store, app)).systems).toEqual([]);
});
