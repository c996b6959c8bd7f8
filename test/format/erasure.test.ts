import { expect, test } from 'vitest';
import { withModel } from '../../shared/services/serving/served.ts';
import { listApps } from '../../shared/store/apps.ts';
import { cachedLog, hideFromModel } from '../../shared/store/log.ts';
import { personKey } from '../../shared/store/people/keys.ts';
import { readState } from '../../shared/store/state.ts';
import { newStore } from '../store.ts';
import { restoreFixture } from './fixture.ts';

test("a model of format 1 loses a person's own resource when they are erased in its system, and not when they are merged", async () => {
  const store = await newStore();
  await restoreFixture(1, store, store.endpoints.dynamodb, store.names.Table);
  const [app] = await listApps(store);
  async function isDeletedAfter(scope?) {
    await hideFromModel(store, app, [personKey(app, 'ann')], scope);
    const served = await cachedLog(store, app, await readState(store, app));
    // Its one resource is the page that ann tagged.
    const bookmarks = await withModel(store, app, (live) => live.catalogue('bookmarks'), served);
    return (await bookmarks.at(0)).deleted;
  }
  expect(await isDeletedAfter()).toBe(false);
  expect(await isDeletedAfter({ system: 'courses' })).toBe(false);
  expect(await isDeletedAfter({ system: 'bookmarks' })).toBe(true);
});
