import { expect, test, vi } from 'vitest';
import { cancelUploads, expireUploads } from '../../shared/services/import/abandon.ts';
import { readCatalogue } from '../../shared/store/catalogue.ts';
import { parseArrivals } from '../../shared/services/import/arrival.ts';
import { importArrival } from '../../shared/services/import/import.ts';
import { personKey } from '../../shared/store/people/keys.ts';
import { readProfile } from '../../shared/store/people/profiles.ts';
import { acceptUpload, listUploads, presignedPrefix } from '../../shared/store/uploads.ts';
import { readTallies } from '../../shared/store/usage.ts';
import { toJsonLines } from '../importers/files.ts';
import { newStore } from '../store.ts';

vi.stubEnv('PRICES', '{}');

const UNHURRIED = { isOutOfTime: () => false };
const TIME = Date.UTC(2030, 0, 2);

async function setUp() {
  const store = await newStore();
  const app = { id: store.names.Table, secret: 'secret' };
  async function put(content: string, key = `uploads/${app.id}/a.jsonl`) {
    await store.bucket.write(key, content);
    const { body, size, etag } = await store.bucket.open(key);
    body.resume();
    return { app: app.id, key, size, etag, time: TIME };
  }
  const uploads = () => Array.fromAsync(listUploads(store, app, 10));
  const files = () => Array.fromAsync(store.bucket.list('uploads/'));
  return { store, app, put, uploads, files };
}

/** Long enough to be read in several pieces. Resource `r` is retitled on every fourth line. */
const LINES = toJsonLines(
  ...Array.from({ length: 400 }, (_, i) => ({
    padding: ' '.repeat(600),
    system: 's',
    ...(i % 4 ? { user: i === 201 ? '' : `u${i % 2}`, resource: `r${i}`, tag: 'jazz' } : { id: 'r', title: `${i}` }),
  })),
);

async function expectImportedOnce({ store, app, uploads, files }: Awaited<ReturnType<typeof setUp>>) {
  const counts = { rows: 400, assignments: 299, resources: 100, rejected: 1 };
  expect(await uploads()).toMatchObject([{ state: 'stored', report: { counts, rejected: [{ line: 202 }] } }]);
  expect((await readProfile(store, app, 'u1'))?.get('s')?.tags).toEqual(new Map([['jazz', 199]]));
  expect(await readCatalogue(store, app)).toMatchObject([{ id: 'r', title: '396' }]);
  expect(await readTallies(store, app, '2030-01-01', '2030-01-31')).toMatchObject([
    { used: { assignments: { quantity: 399 } } },
  ]);
  expect(await files()).toEqual([]);
}

test('an import that keeps running out of time carries on where it stopped', async () => {
  const scene = await setUp();
  const arrival = await scene.put(LINES);
  let calls = 1;
  while (!(await importArrival(scene.store, scene.app, arrival, { isOutOfTime: () => true }))) calls++;
  expect(calls).toBeGreaterThan(3);
  await expectImportedOnce(scene);
});

test('deliveries at the same time, and a late one, import and bill a file once', async () => {
  const scene = await setUp();
  const arrival = await scene.put(LINES);
  const deliver = (bytes) =>
    importArrival(scene.store, scene.app, arrival, { ...UNHURRIED, full: { bytes, people: 9, links: 9 } });
  await Promise.all([deliver(1), deliver(30_000), deliver(Infinity)]);
  await deliver(1);
  await expectImportedOnce(scene);
});

test('a delivery that fails after any of its writes is made good by the next', async () => {
  const scene = await setUp();
  const { store, app } = scene;
  const arrival = await scene.put(LINES);
  let left = 0;
  for (const method of ['put', 'putAll', 'update', 'delete'] as const) {
    const write = store.table[method].bind(store.table);
    vi.spyOn(store.table, method).mockImplementation(async (...input) => {
      const result = await write(...input);
      if (left-- === 0) throw new Error('Crash');
      return result;
    });
  }
  const budget = { ...UNHURRIED, full: { bytes: 1, people: 9, links: 9 } };
  let crashes = 0;
  while (!(await importArrival(store, app, arrival, budget).catch(() => false))) left = ++crashes;
  expect(crashes).toBeGreaterThan(5);
  await expectImportedOnce(scene);
});

test.each([
  ['erased', (store, app) => cancelUploads(store, app, [personKey(app, 'ann')])],
  ['too late', (store, app) => expireUploads(store, app, TIME + 4 * 86_400_000)],
])("a person's upload that is %s is never imported, and leaves no trace of them", async (_, drop) => {
  const { store, app, put, uploads, files } = await setUp();
  const key = `${presignedPrefix(app)}one`;
  await acceptUpload(store, app, {
    id: 'one',
    key,
    accepted: TIME,
    options: { user: 'ann', system: 's' },
    admin: false,
  });
  await drop(store, app);
  await importArrival(store, app, await put(toJsonLines({ system: 's', user: 'ann', tag: 'x' }), key), UNHURRIED);
  expect(await uploads()).toMatchObject([{ state: 'failed' }]);
  expect(await readProfile(store, app, 'ann')).toBeUndefined();
  expect([...(await files()), ...(await store.table.listRaw(`${app.id}#orders`))]).toEqual([]);
});

test("decodes the keys of S3's notifications, and skips its test event and folders", () => {
  const record = (key) => ({ eventTime: '2030-01-02T00:00:00.000Z', s3: { object: { key, size: 1, eTag: 'e' } } });
  const Records = [record('uploads/shop/a+b%2Bc%C3%A9.csv'), record('uploads/shop/folder/')];
  expect(parseArrivals({ Records })).toMatchObject([
    { app: 'shop', key: 'uploads/shop/a b+cé.csv', etag: '"e"', time: TIME },
  ]);
  expect(parseArrivals({})).toEqual([]);
});
