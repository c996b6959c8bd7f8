import { hash } from 'node:crypto';
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { compareText } from '../../../shared/core/compare.ts';
import { personId } from '../../../shared/domain/activity.ts';
import { deleteErased } from '../../../shared/services/erasure/delete.ts';
import { erase } from '../../../shared/services/erasure/erasures.ts';
import { exportApp, exportPerson } from '../../../shared/services/identity/export.ts';
import { linkPeople } from '../../../shared/services/identity/links.ts';
import { refreshPerson } from '../../../shared/services/identity/refresh.ts';
import { unlinkAccount } from '../../../shared/services/identity/unlink.ts';
import { writeActivity } from '../../../shared/services/identity/write.ts';
import { ofKind, personKey } from '../../../shared/store/people/keys.ts';
import { readPerson } from '../../../shared/store/people/read.ts';
import { readSequence } from '../../../shared/store/sequence.ts';
import { ensureSystems } from '../../../shared/store/systems.ts';
import { newStore } from '../../store.ts';
import { knowledge, retried, simulate } from './simulation.ts';

vi.mock('../../../shared/store/refresh-ahead.ts', () => ({ refreshAheadCache: () => (_key, load) => load() }));
// Ids decide the order of items, and a write is counted at random, so the seed has to decide both.
vi.mock('../../../shared/store/id.ts', () => ({
  randomId: () => Math.random().toString(16).slice(2, 12).padEnd(20, '0'),
}));

const OWN = { sequence: 0, accepted: Date.now(), origin: 'own' };
const fact = (system, resource, text?) => ({ system, resource, tag: 't', verb: 'add', time: 1, text });

test('a refresh that races with an erasure leaves no part of a large profile', async () => {
  const activity = Array.from({ length: 900 }, (_, i) => fact('marks', hash('sha1', `${i}`)));
  const property = fc.asyncProperty(fc.nat(), async (seed) => {
    const { store, run, items } = simulate(seed);
    const app = { id: `app-${seed}`, secret: 'secret' };
    const refresh = () => refreshPerson(store, app, personKey(app, 'ann'), knowledge);
    await run(() => writeActivity(store, app, [{ id: 'ann', activity }], OWN));
    await run(refresh);
    expect(ofKind([...items.values()], 'part')).toHaveLength(1);
    await run(() => writeActivity(store, app, [{ id: 'ann', activity: [fact('marks', 'more')] }], OWN));

    // The refresh is held between making its profile and storing it.
    const [held, released] = [Promise.withResolvers(), Promise.withResolvers()];
    const { putAll } = store.table;
    vi.spyOn(store.table, 'putAll').mockImplementationOnce(async (...all) => {
      held.resolve();
      await released.promise;
      return putAll(...all);
    });
    await run(refresh, async () => {
      await held.promise;
      await deleteErased(store, app, (await erase(store, app, 'ann')).id, knowledge);
      released.resolve();
    });
    const people = [...items.values()].filter(({ pk }) => pk.includes('#people#'));
    expect([...ofKind(people, 'part'), ...ofKind(people, 'compacted')]).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 5 });
});

test('an export holds every fact at least once, while people are merged, linked and unlinked', async () => {
  const users = ['ann', 'bob', 'cy', 'di'].map((user) => ({ user }));
  const accounts = ['a1', 'a2'].map((account) => ({ system: 'shop', account }));
  const ids = [...users, ...accounts].map(personId);
  const links = fc.array(
    fc.record({ from: fc.constantFrom(...users, ...accounts), user: fc.constantFrom('ann', 'bob') }),
  );
  const property = fc.asyncProperty(links, fc.nat(), async (planned, seed) => {
    const { store, run, random } = simulate(seed, { crashes: 0.002 });
    const app = { id: `app-${seed}`, secret: `${seed}` };
    const people = ids.map((id, i) => ({ id, activity: [fact('shop', `r${i}`)] }));
    await run(retried(() => writeActivity(store, app, people, OWN)));
    await run(retried(() => linkPeople(store, app, [{ from: accounts[0], user: 'cy' }], OWN)));
    const later = (task) =>
      retried(async () => {
        for (let steps = random() * 60; steps > 0; steps--) await readSequence(store, app);
        return task();
      });
    const [{ records }] = await run(
      retried(() => exportApp(store, app)),
      later(() => unlinkAccount(store, app, personKey(app, ids[4]), knowledge)),
      ...planned.map((link) => later(() => linkPeople(store, app, [link], OWN))),
    );
    expect(new Set(records.flatMap(({ resource }) => resource ?? []))).toEqual(new Set(ids.map((_, i) => `r${i}`)));
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 100) });
});

test('pages lose no line when earlier ones are erased or people are merged, and bring a new system along', async () => {
  const store = await newStore();
  const app = { id: 'paged', secret: 'secret' };
  const long = (system, name) =>
    Array.from({ length: 20 }, (_, i) => fact(system, `${name}${i}`, `${i}`.padEnd(100_000, 'x')));
  const [first, last] = ['ann', 'bob'].sort((a, b) => (personKey(app, a) < personKey(app, b) ? -1 : 1));
  const people = [
    { id: first, activity: [...long('a', 'a'), ...long('b', 'b')] },
    { id: last, activity: [fact('b', 'last')] },
  ];
  await writeActivity(store, app, people, OWN);
  const ofPerson = async (next) => exportPerson(store, app, await readPerson(store, app, personKey(app, first)), next);
  const [pages, ownPages] = [[await exportApp(store, app)], [await ofPerson()]];

  await erase(store, app, first, 'a');
  ownPages.push(await ofPerson(ownPages[0].next));
  await ensureSystems(store, app, [{ name: 'diary', private: true }]);
  await linkPeople(store, app, [{ from: { user: last }, user: first }], {
    ...OWN,
    sequence: await readSequence(store, app),
  });
  while (pages.at(-1).next) pages.push(await exportApp(store, app, pages.at(-1).next));

  const [all, own] = [pages, ownPages].map((some) => some.flatMap(({ records }) => records));
  const kept = long('b', 'b').map(({ resource }) => resource);
  expect(own.flatMap(({ system, resource }) => (system === 'b' ? resource : [])).sort(compareText)).toEqual(
    kept.toSorted(compareText),
  );
  expect(all.map(({ resource }) => resource)).toEqual(expect.arrayContaining([...kept, 'last']));
  expect(all.filter(({ type }) => type === 'system')).toEqual([{ type: 'system', name: 'diary', private: true }]);
});
