import { join } from 'node:path';
import type { AttributeValue } from '@aws-sdk/client-dynamodb';
import { type Client, pages } from '../../client/client.ts';

export const FIXTURES = join(import.meta.dirname, 'fixtures');

/** One app as a release stored it, and what that release answered from it. */
export interface Fixture {
  key: string;
  day: string;
  /** Binary values and objects are in base64. */
  items: Record<string, AttributeValue>[];
  objects: Record<string, string>;
  answers: object;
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
