import { gunzipSync, inflateRawSync } from 'node:zlib';
import { DynamoDBClient, paginateScan } from '@aws-sdk/client-dynamodb';
import { clientConfig } from '../../infra/local/emulators.ts';
import { storeAt } from '../store.ts';

function readable(bytes) {
  for (const unpack of [inflateRawSync, gunzipSync]) {
    try {
      return unpack(bytes).toString();
    } catch {
      // It is not compressed in this way.
    }
  }
  return Buffer.from(bytes).toString();
}

/** The items and objects of these apps that hold any of these strings, compressed or not. */
export async function findTraces({ endpoints, outputs }, apps: string[], secrets: string[]): Promise<string[]> {
  const places = [];
  const look = (place, text) => secrets.some((secret) => text.includes(secret)) && places.push(place);
  const client = new DynamoDBClient(clientConfig(endpoints.dynamodb));
  for await (const { Items } of paginateScan({ client }, { TableName: outputs.Table })) {
    for (const item of Items.filter(({ pk }) => apps.some((app) => pk.S.includes(app)))) {
      const binaries = Object.values(item).flatMap(({ B }) => (B ? readable(B) : []));
      const text = JSON.stringify(item, (name, value) => (name === 'B' ? undefined : value));
      look(`table/${item.pk.S}/${item.sk.S}`, text + binaries.join());
    }
  }
  const { bucket } = storeAt(endpoints, outputs);
  for await (const { key } of bucket.list('')) {
    if (!apps.some((app) => key.includes(app))) continue;
    const bytes = await bucket.read(key).catch((error) => {
      if (error.name !== 'MissingObject') throw error;
      return Buffer.alloc(0);
    });
    look(key, key + readable(bytes));
  }
  return places;
}
