import { expect, test } from 'vitest';
import { cataloguePartition, readCatalogue, writeResources } from '../../shared/store/catalogue.ts';
import { nextSequence } from '../../shared/store/sequence.ts';
import { declareSystem, dropSystem, ensureSystems } from '../../shared/store/systems.ts';
import { newStore } from '../store.ts';

const app = { id: 'app', secret: 'secret' };
const SYSTEMS = ['shop', 'blog'].map((name) => ({ name, private: false }));

test('importing a catalogue night after night does not grow the table', async () => {
  const store = await newStore();
  await ensureSystems(store, app, SYSTEMS);
  for (let night = 1; night <= 6; night++) {
    const resources = ['a', 'b', 'c'].map((id) => ({ system: 'shop', id, title: `${id} ${night}` }));
    await writeResources(store, app, resources, { sequence: await nextSequence(store, app), time: night });
    expect(await readCatalogue(store, app, { compact: true })).toEqual(resources.map((r) => ({ ...r, added: 1 })));
  }
  expect(await store.table.listRaw(cataloguePartition(app))).toMatchObject([{ size: 6 }]);
});

test('a private system comes back private after it was dropped, until it is declared public', async () => {
  const store = await newStore();
  const [open, closed] = [false, true].map((isPrivate) => ({ name: 'diary', private: isPrivate }));
  await ensureSystems(store, app, [open]);
  for (const given of [closed, open]) {
    await dropSystem(store, app, 'diary');
    expect(await ensureSystems(store, app, [given])).toEqual([closed]);
  }
  await declareSystem(store, app, open);
  expect(await ensureSystems(store, app, [])).toEqual([open]);
});

test('a late delivery does not bring a dropped system back', async () => {
  const store = await newStore();
  await ensureSystems(store, app, SYSTEMS);
  const accepted = { sequence: await nextSequence(store, app), time: 1 };
  await dropSystem(store, app, 'blog');
  expect(await ensureSystems(store, app, SYSTEMS, accepted.sequence)).toEqual([SYSTEMS[0]]);
  await writeResources(
    store,
    app,
    SYSTEMS.map(({ name }) => ({ system: name, id: 'r' })),
    accepted,
  );
  expect(await readCatalogue(store, app, { compact: true })).toEqual([{ system: 'shop', id: 'r', added: 1 }]);
  expect(await store.table.listRaw(cataloguePartition(app))).toMatchObject([{ size: 1 }]);
});
