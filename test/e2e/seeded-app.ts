import { vi } from 'vitest';
import { newApp } from '../stack.ts';

/** Is in the app's tags and titles, and in no request that a test generates. */
export const SECRET = 'zanzibar';

const STRATEGIES = ['auto', 'popular', 'fingerprint', 'text', 'foreign:tfidf@foreign+rules', 'crowd:tf@crowd'];

/** An app with one of everything that has an id, and the values by which a request can name those things. */
export async function seededApp() {
  const app = await newApp();
  const { client } = app;
  const events = ['ann', 'bob', 'cy'].flatMap((user, i) =>
    ['shop', 'photos'].map((system) => ({ type: 'tag', system, user, resource: `r${i}`, tags: ['jazz', SECRET] })),
  );
  await client.postEvents({ events: [...events, { ...events[0], user: SECRET }] });
  await client.postResources({ resources: [{ system: 'shop', id: 'r0', title: SECRET, text: 'Jazz piano music' }] });
  const job = await client.startJob({ type: 'build' });
  await vi.waitUntil(async () => (await client.getJob({ id: job.id })).state === 'done', {
    timeout: 120_000,
    interval: 200,
  });
  const ids = {
    jobs: job.id,
    uploads: (await client.createUpload({})).id,
    keys: (await client.createKey({ scopes: ['read'], name: SECRET })).id,
    erasures: (await client.eraseUser({ user: 'nobody' })).id,
  };
  const [users, systems] = [
    ['ann', 'bob', 'cy'],
    ['shop', 'photos'],
  ];
  const known = {
    ...Object.fromEntries(['user', 'account', 'into'].map((field) => [field, users])),
    ...Object.fromEntries(['system', 'systems'].map((field) => [field, systems])),
    // The system that may be made private or deleted, so that a target is left.
    name: ['photos'],
    from: [...users, ...systems],
    id: ['r0', 'r1'],
    resource: ['r0', 'r1'],
    tags: ['jazz'],
    text: ['Jazz piano', '#jazz'],
    within: ['Arts'],
    options: ['support', 'top', 'added', 'maxQueryTerms', 'minWordLength', 'walk'],
    ...Object.fromEntries(['strategy', 'strategies'].map((field) => [field, STRATEGIES])),
  };
  const knownFor = ({ path }) => (path.includes('{id}') ? { ...known, id: [ids[path.split('/')[2]]] } : known);
  return { ...app, ids, knownFor };
}
