import { hash } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { seededRandom } from '../../../shared/core/hash.ts';
import { LIMITS } from '../../../shared/contract/limits.ts';
import { exportApp } from '../../../shared/services/identity/export.ts';
import { personKey } from '../../../shared/store/people/keys.ts';
import { readProfile } from '../../../shared/store/people/profiles.ts';
import { listItems, readPerson } from '../../../shared/store/people/read.ts';
import { refreshPerson } from '../../../shared/services/identity/refresh.ts';
import { writeActivity } from '../../../shared/services/identity/write.ts';
import { newStore } from '../../store.ts';
import { knowledge } from './simulation.ts';

const store = await newStore();
const TABLE = { sequence: 0, accepted: Date.now(), origin: 'table' };

/** The emulator counts characters, and DynamoDB bytes. */
async function largestItem(app, user) {
  const items = await listItems(store, app, personKey(app, user), 'fresh', 'end');
  const bytesOf = (value) => (value instanceof Uint8Array ? value.length : Buffer.byteLength(String(value)));
  return Math.max(
    ...items.map((item) =>
      Object.entries(item)
        .flat()
        .reduce((sum, part) => sum + bytesOf(part), 0),
    ),
  );
}

test('a person with 200,000 assignments fits the table, is read in one Query, and is exported in pages', async () => {
  const app = { id: 'heavy', secret: 'heavy' };
  const activity = Array.from({ length: 200_000 }, (_, i) => {
    const resource = hash('md5', String(i >> 2));
    return { system: 'shop', resource, tag: `t${i % 1000}`, verb: 'add', time: 1_600_000_000_000 + (i >> 2) };
  });
  await writeActivity(store, app, [{ id: 'ann', activity }], TABLE);
  await refreshPerson(store, app, personKey(app, 'ann'), knowledge);
  expect(await largestItem(app, 'ann')).toBeLessThan(400 * 1024);

  const { tags, tagged } = (await readProfile(store, app, 'ann')).get('shop');
  expect([tagged.length, tags.size, tags.get('t7')]).toEqual([50_000, 1000, 200]);
  const query = vi.spyOn(store.table, 'queryRaw');
  await readProfile(store, app, 'ann');
  expect(query.mock.calls.filter(([partition]) => partition.includes('#people#'))).toHaveLength(1);

  const pages = [await exportApp(store, app)];
  while (pages.at(-1).next) pages.push(await exportApp(store, app, pages.at(-1).next));
  const resources = pages.flatMap(({ records }) => records.map(({ resource }) => resource));
  expect([resources.length, new Set(resources).size]).toEqual([50_000, 50_000]);
  for (const page of pages) expect(JSON.stringify(JSON.stringify(page)).length).toBeLessThan(6e6);
});

test('facts with the longest ids and texts, which do not compress, fit the table', async () => {
  const app = { id: 'long', secret: 'long' };
  const random = seededRandom(1);
  const noise = (length) => Array.from({ length }, () => String.fromCharCode(0x800 + random() * 0xd000)).join('');
  const id = noise(LIMITS.idLength);
  const activity = Array.from({ length: 5 }, () => ({
    system: noise(LIMITS.systemLength),
    resource: noise(LIMITS.idLength),
    tag: noise(LIMITS.tagLength),
    text: noise(LIMITS.textLength),
    verb: 'add',
    time: 1,
  }));
  await writeActivity(store, app, [{ id, activity }], TABLE);
  await refreshPerson(store, app, personKey(app, id), knowledge);
  expect(await largestItem(app, id)).toBeLessThan(400 * 1024);
  const person = await readPerson(store, app, personKey(app, id));
  const digests = (facts) => facts.map((f) => hash('md5', [f.system, f.resource, f.tag, f.text].join())).sort();
  expect(digests(person.activity)).toEqual(digests(activity));
});
