import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chunks } from '../../shared/core/chunks.ts';
import { seededRandom } from '../../shared/core/hash.ts';
import { newApp } from '../stack.ts';

const random = seededRandom(3);
const range = (size) => Array.from({ length: size }, (_, i) => i);
const pick = (size) => Math.floor(size * random());

/** A third have no tags, so that titles count too. */
const RESOURCES = range(400).map((i) => ({
  system: 'shop',
  id: `r${i}`,
  title: `word${pick(60)} word${pick(60)}`,
  tags: i % 3 ? [`tag${pick(40)}`, `tag${pick(40)}`] : [],
}));

/** The reader has more resources than `auto` reads the tags or the texts of, so it matters which it takes. */
const EVENTS = [['reader', 250], ...range(8).map((n) => [`user${n}`, 20])].flatMap(([user, count]) =>
  range(count).map((i) => {
    const event = { system: 'shop', user, resource: `r${pick(400)}`, time: '2020-01-01T00:00:00Z' };
    return i % 5 ? { ...event, type: 'interact' } : { ...event, type: 'tag', tags: [`tag${pick(40)}`] };
  }),
);

async function receive(events) {
  const app = await newApp();
  await app.client.postResources({ resources: RESOURCES });
  for (const some of chunks(events, 100)) expect((await app.client.postEvents({ events: some })).rejected).toEqual([]);
  await app.cli('build');
  return app;
}

test('the same activity in any order of arrival gives the same lists, and a batch gives them too', async () => {
  const apps = [await receive(EVENTS), await receive(EVENTS.toReversed())];
  await apps[0].cli('batch', '--system', 'shop', '--limit', '20', '--out', 'lists');
  const lines = readFileSync(join(apps[0].folder, 'lists/recommendations-001.jsonl'), 'utf8').trim().split('\n');
  expect(lines).toHaveLength(9);
  for (const { user, items } of lines.map((line) => JSON.parse(line))) {
    expect(items).toHaveLength(20);
    for (const { client } of apps) {
      expect((await client.recommend({ system: 'shop', user, limit: 20 })).items).toEqual(items);
    }
  }
  for (const request of [{ kind: 'tags', includeSeen: true }, { strategy: 'text' }, { strategy: 'fingerprint' }]) {
    const [first, second] = await Promise.all(
      apps.map(({ client }) => client.recommend({ system: 'shop', user: 'reader', ...request })),
    );
    expect(second.items).toEqual(first.items);
  }
});
