import { expect, test } from 'vitest';
import { toFacts } from '../../shared/domain/events.ts';
import { buildProfile } from '../../shared/domain/personomy.ts';
import { writeActivity } from '../../shared/services/identity/write.ts';
import { readCatalogue, writeResources } from '../../shared/store/catalogue.ts';
import { personKey } from '../../shared/store/people/keys.ts';
import { readProfile, writeCachedProfile } from '../../shared/store/people/profiles.ts';
import { readRoot } from '../../shared/store/people/read.ts';
import { newStore } from '../store.ts';

/** The tag İstanbul, as format 1 stored it. */
const STORED = 'i\u0307stanbul';

const store = await newStore();
const app = { id: 'dotted', secret: 'dotted' };

test("a person's tag that format 1 stored with a second dot matches, and can be taken back", async () => {
  const activity = [{ system: 's', resource: 'r', tag: STORED, verb: 'add', time: 1000 }];
  await writeActivity(store, app, [{ id: 'ann', activity }], { sequence: 1, accepted: Date.now(), origin: 'table' });
  const items = await readRoot(store, app, personKey(app, 'ann'));
  await store.table.putAll({ version: 1 }, items.items);
  await writeCachedProfile(store, app, items, { profile: buildProfile(activity) }, { compacted: false, readAt: 0 });
  const readTags = async () => [...((await readProfile(store, app, 'ann')).get('s')?.tags.keys() ?? [])];
  expect(await readTags()).toEqual(['istanbul']);

  const untag = toFacts({ type: 'untag', system: 's', resource: 'r', tags: ['İstanbul'] }, 2000);
  await writeActivity(store, app, [{ id: 'ann', activity: untag }], {
    sequence: 2,
    accepted: Date.now(),
    origin: 'table',
  });
  expect(await readTags()).toEqual([]);
});

test("a resource's tag that format 1 stored with a second dot matches", async () => {
  await writeResources(store, app, [{ system: 's', id: 'r', tags: [STORED, 'istanbul'] }], { sequence: 1, time: 1000 });
  expect(await readCatalogue(store, app)).toMatchObject([{ tags: ['istanbul'] }]);
});
