import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { type AttributeValue, DynamoDBClient, PutItemCommand } from '@aws-sdk/client-dynamodb';
import { type Client, pages } from '../../client/client.ts';
import { clientConfig } from '../../infra/local/emulators.ts';
import type { Store } from '../../shared/store/store.ts';

export const FIXTURES = join(import.meta.dirname, 'fixtures');
export const FORMATS = readdirSync(FIXTURES).map((name) => Number.parseInt(name));

/** One app as a release stored it, and what that release answered from it. */
export interface Fixture {
  key: string;
  day: string;
  /** Binary values and objects are in base64. */
  items: Record<string, AttributeValue>[];
  objects: Record<string, string>;
  answers: object;
  /** What `auto` answered from the stored model. */
  auto: { request: object; items: { id: string; score: number }[] }[];
}

/** Writes a format's fixture into a store. */
export async function restoreFixture(format: number, store: Store, endpoint: string, TableName: string) {
  const text = gunzipSync(readFileSync(join(FIXTURES, `${format}.json.gz`))).toString();
  const fixture: Fixture = JSON.parse(text, (name, value) => (name === 'B' ? Buffer.from(value, 'base64') : value));
  const table = new DynamoDBClient(clientConfig(endpoint));
  for (const [key, bytes] of Object.entries(fixture.objects))
    await store.bucket.write(key, Buffer.from(bytes, 'base64'));
  // Records keep the time that they had left, as objects do by being written again.
  const age = Math.floor((Date.now() - Date.parse(fixture.day)) / 1000);
  for (const { expires } of fixture.items) if (expires) expires.N = `${Number(expires.N) + age}`;
  // The app's own item goes last, so that a sweep does not find it half there.
  for (const Item of fixture.items.toSorted((a, b) => b.pk.S.length - a.pk.S.length)) {
    await table.send(new PutItemCommand({ TableName, Item }));
  }
  return fixture;
}

export function askAuto(client: Client): Promise<Fixture['auto']> {
  const asked = [
    { user: 'newcomer-1' },
    { user: 'newcomer-1', kind: 'tags' as const },
    { user: 'ann' },
    { like: { system: 'courses', id: 'night-sky' } },
  ];
  return Promise.all(
    asked.map(async (fields) => {
      const request = { system: 'courses', limit: 3, ...fields };
      return { request, items: (await client.recommend(request)).items.map(({ id, score }) => ({ id, score })) };
    }),
  );
}

/** What no later version may answer differently, though it may add fields. */
export async function answersOf(client: Client, day: string) {
  const idsOf = async (request: object) =>
    (await client.recommend({ system: 'courses', limit: 3, fallback: false, ...request })).items.map(({ id }) => id);
  const exported = await Array.fromAsync(pages(client.exportApp, {}));
  const { id, name, topics } = await client.getKnowledge();
  return {
    usage: (await client.getUsage({ from: day, to: day })).calls.events,
    keys: (await client.listKeys()).keys.map((key) => key.id),
    records: exported.flatMap(({ records }) => records),
    profiles: [await client.getProfile({ user: 'newcomer-1' }), await client.getProfile({ user: 'ann' })].map(
      ({ systems }) => systems,
    ),
    erased: await client.getProfile({ user: 'newcomer-2' }).catch(({ status }) => status),
    knowledge: { id, name, topics },
    entities: (await client.fingerprint({ text: 'Some jazz' })).entities.map(({ title }) => title),
    popular: await idsOf({ strategy: 'popular' }),
    foreign: await idsOf({ strategy: 'foreign:tfidf@foreign', user: 'newcomer-1' }),
    added: await idsOf({ strategy: 'text', text: 'glaze and kiln', limit: 1 }),
  };
}
