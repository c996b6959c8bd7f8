import * as fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { pages } from '../../client/client.ts';
import { routes } from '../../shared/services/api/routes.ts';
import { callOf, validInputsFor } from '../contract/arbitrary.ts';
import { newApp } from '../stack.ts';
import { SECRET, seededApp } from './seeded-app.ts';

const LESSER = {
  any: [],
  read: ['write'],
  write: ['read'],
  admin: ['read', 'write'],
  operator: ['read', 'write', 'admin'],
};

let owner, stranger, before;
const keys = {};

const everything = async ({ client }) => ({
  records: (await Array.fromAsync(pages(client.exportApp, {}))).flatMap(({ records }) => records),
  keys: await client.listKeys(),
});

beforeAll(async () => {
  [owner, stranger] = await Promise.all([seededApp(), newApp()]);
  for (const scope of ['read', 'write', 'admin']) keys[scope] = (await owner.client.createKey({ scopes: [scope] })).key;
  const revoked = await owner.client.createKey({ scopes: ['admin'] });
  await owner.client.revokeKey({ id: revoked.id });
  keys.revoked = revoked.key;
  before = await everything(owner);
  expect(JSON.stringify(before)).toContain(SECRET);
});

describe.each(Object.entries(routes))('%s', (_name, route) => {
  const validInputs = (numRuns) => fc.sample(validInputsFor(route, owner.knownFor(route)), { seed: 1, numRuns });
  const statusWith = async (key) => (await owner.request(...callOf(route, (await validInputs(1))[0]), key)).status;

  test('refuses no key, a revoked key and a forged key', async () => {
    const forged = stranger.key.replace(stranger.id, owner.id).replace(stranger.keyId, owner.keyId);
    expect(await Promise.all(['', keys.revoked, forged].map(statusWith))).toEqual([401, 401, 401]);
  });

  test.each(LESSER[route.scope])('refuses the %s scope', async (scope) => {
    expect(await statusWith(keys[scope])).toBe(403);
  });

  test("shows another app's key nothing", async () => {
    for (const input of await validInputs(3)) {
      const response = await stranger.request(...callOf(route, input));
      expect(await response.text()).not.toMatch(new RegExp([SECRET, owner.id, ...Object.values(owner.ids)].join('|')));
      expect(response.status).toBeLessThan(500);
      if (route.path.includes('{id}')) expect(response.status).toBe(404);
      if (route.input.shape?.app) {
        expect((await stranger.request(...callOf(route, { ...input, app: owner.id }))).status).toBe(403);
      }
    }
  });
});

test("none of those calls changed the owner's data", async () => {
  expect(await everything(owner)).toEqual(before);
});
