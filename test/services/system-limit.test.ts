import { expect, test, vi } from 'vitest';
import { addKey } from '../../shared/services/access/key-limit.ts';
import { listKeys } from '../../shared/store/keys.ts';
import { readState } from '../../shared/store/state.ts';
import { declareSystem, dropSystem, ensureSystems } from '../../shared/store/systems.ts';
import { newStore } from '../store.ts';

vi.mock('../../shared/contract/limits.ts', async (original) => ({
  LIMITS: { ...(await original()).LIMITS, systemsPerApp: 6 },
}));

const store = await newStore();
let apps = 0;
const newApp = () => ({ id: `app-${apps++}`, secret: 'secret' });
const named = (names: string, isPrivate = false) => Array.from(names, (name) => ({ name, private: isPrivate }));
const namesIn = async (app) => (await readState(store, app)).systems.map(({ name }) => name).join('');
const statusOf = (call) =>
  call.then(
    () => 200,
    ({ status }) => status,
  );

test('calls at the same time fill the places for systems and no more, each wholly or not at all', async () => {
  const app = newApp();
  const calls = ['ab', 'cd', 'ef', 'gh', 'ij', 'kl'];
  const statuses = await Promise.all(calls.map((names) => statusOf(ensureSystems(store, app, named(names)))));
  expect(statuses.toSorted((a, b) => a - b)).toEqual([200, 200, 200, 400, 400, 400]);
  expect(await namesIn(app)).toBe(calls.filter((_, i) => statuses[i] === 200).join(''));
});

test('calls that bring the same systems share their places', async () => {
  const app = newApp();
  await Promise.all([1, 2, 3].map(() => ensureSystems(store, app, named('abcdef'))));
  expect(await namesIn(app)).toBe('abcdef');
});

test('a call that dies loses no place, and brings back no system that was deleted since', async () => {
  const app = newApp();
  vi.spyOn(store.table, 'update').mockRejectedValueOnce(new Error('Crash'));
  await expect(ensureSystems(store, app, named('abcdef'))).rejects.toThrow('Crash');
  expect(await statusOf(ensureSystems(store, app, named('g')))).toBe(400);
  expect(await namesIn(app)).toBe('abcdef');
  await dropSystem(store, app, 'a');
  await ensureSystems(store, app, named('g'));
  expect(await namesIn(app)).toBe('bcdefg');
});

test('a system ends private when it is declared so while events register it', async () => {
  const app = newApp();
  await Promise.all(
    named('abc').flatMap((system) => [
      ensureSystems(store, app, [system]),
      declareSystem(store, app, { ...system, private: true }),
      ensureSystems(store, app, [system]),
    ]),
  );
  expect((await readState(store, app)).systems).toEqual(named('abc', true));
});

test('calls at the same time fill the places for keys and no more', async () => {
  const app = newApp();
  const statuses = await Promise.all([1, 2, 3, 4].map(() => statusOf(addKey(store, app, { scopes: ['read'] }, 2))));
  expect(statuses.toSorted((a, b) => a - b)).toEqual([200, 200, 409, 409]);
  expect(await listKeys(store, app)).toHaveLength(2);
});

test('a system that is deleted while it is being made private comes back private', async () => {
  const app = newApp();
  await ensureSystems(store, app, named('a'));
  await dropSystem(store, app, 'a');
  await declareSystem(store, app, named('a', true)[0], 0);
  expect(await ensureSystems(store, app, named('a'))).toEqual(named('a', true));
});
