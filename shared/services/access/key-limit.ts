import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '../../core/problem.ts';
import type { App } from '../../store/app.ts';
import { createKey, deleteKey, type Grant, listKeys, type NewKey } from '../../store/keys.ts';
import type { Store } from '../../store/store.ts';

const KEYS_PER_APP = 1000;
const BACK_OFF_MS = 500;

/**
 * A key is counted after it is written, so of the calls that race for the last places none that succeeds can have missed
 * another. One that dies leaves a key whose secret nobody has, and which can be listed and revoked.
 */
export async function addKey(store: Store, app: App, grant: Grant, limit = KEYS_PER_APP): Promise<NewKey> {
  const count = async (): Promise<number> => (await listKeys(store, app)).length;
  while ((await count()) < limit) {
    const made = await createKey(store, app, grant);
    if ((await count()) <= limit) return made;
    await deleteKey(store, app, made.id);
    await sleep(Math.random() * BACK_OFF_MS);
  }
  throw new Problem(409, `An app may have ${limit} keys. Revoke one first`);
}
