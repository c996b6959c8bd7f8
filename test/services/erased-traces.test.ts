import { expect, test, vi } from 'vitest';
import { uploadsHandlers } from '../../functions/routes/uploads.ts';
import { personId } from '../../shared/domain/activity.ts';
import { deleteErased } from '../../shared/services/erasure/delete.ts';
import { erase } from '../../shared/services/erasure/erasures.ts';
import { linkPeople } from '../../shared/services/identity/links.ts';
import { unlinkAccount } from '../../shared/services/identity/unlink.ts';
import { importArrival } from '../../shared/services/import/import.ts';
import { cachedLog } from '../../shared/store/log.ts';
import { personKey } from '../../shared/store/people/keys.ts';
import { readState } from '../../shared/store/state.ts';
import { presignedPrefix, readUpload } from '../../shared/store/uploads.ts';
import { newStore } from '../store.ts';
import { knowledge } from '../store/people/simulation.ts';

vi.stubEnv('PRICES', '{}');

const store = await newStore();

test("an erasure takes the names of files and columns out of the person's earlier uploads", async () => {
  const app = { id: 'uploads', secret: 'secret' };
  const ids = {};
  async function upload(name, user, content) {
    const context = { store, app, key: { id: 'key' }, may: () => false };
    ids[name] = (await uploadsHandlers.createUpload({ user, system: 's' }, context)).id;
    const key = presignedPrefix(app) + ids[name];
    await store.bucket.write(key, content);
    const { body, size, etag } = await store.bucket.open(key);
    body.resume();
    await importArrival(store, app, { app: app.id, key, size, etag, time: Date.now() }, { isOutOfTime: () => false });
  }
  const table = 'resource,tag,score for Ann Lee\nr,jazz,\n';
  await upload('stored', 'ann', table);
  await upload('failed', 'ann', 'tag,resource,resource\njazz,r,r\n');
  await upload('other', 'bob', table);
  expect(await readUpload(store, app, ids.failed)).toMatchObject({ error: expect.stringContaining('"resource"') });

  await deleteErased(store, app, (await erase(store, app, 'ann', 'elsewhere')).id, knowledge);
  expect(JSON.stringify(await readUpload(store, app, ids.stored))).toContain('Ann Lee');

  const receipt = await erase(store, app, 'ann');
  await upload('afresh', 'ann', table);
  await deleteErased(store, app, receipt.id, knowledge);
  const [stored, failed, ...kept] = await Promise.all(
    ['stored', 'failed', 'other', 'afresh'].map((name) => readUpload(store, app, ids[name])),
  );
  expect([stored, ...kept].map((one) => JSON.stringify(one).includes('Ann Lee'))).toEqual([false, true, true]);
  expect(stored).toMatchObject({ state: 'stored', report: { counts: { assignments: 1 } } });
  expect(failed).toMatchObject({ state: 'failed', error: 'The user was erased.' });
});

test('an account that is unlinked and erased is hidden where the model still has it, under its user', async () => {
  const app = { id: 'unlinked', secret: 'secret' };
  const from = { system: 'shop', account: 'a1' };
  await linkPeople(store, app, [{ from, user: 'ann' }], { sequence: 0, accepted: Date.now(), origin: 'own' });
  await unlinkAccount(store, app, personKey(app, personId(from)), knowledge);
  await erase(store, app, personId(from));
  const { log } = await cachedLog(store, app, await readState(store, app));
  expect(log.erased).toContainEqual({ key: personKey(app, 'ann'), system: 'shop' });
});
