import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { DynamoDBClient, PutItemCommand } from '@aws-sdk/client-dynamodb';
import { expect, test } from 'vitest';
import { clientConfig } from '../../infra/local/emulators.ts';
import { createClient } from '../../client/client.ts';
import { build } from '../faults/workload.ts';
import { answersOf, type Fixture, FIXTURES } from '../format/fixture.ts';
import { checkHistory, writeOnTop } from '../format/write-on-top.ts';
import { newApp, stack } from '../stack.ts';

const formats = readdirSync(FIXTURES).map((name) => Number.parseInt(name));

test.for(formats)(
  'what format %i stored gives the same answers, before and after a build, and takes changes',
  async (format) => {
    const text = gunzipSync(readFileSync(join(FIXTURES, `${format}.json.gz`))).toString();
    const fixture: Fixture = JSON.parse(text, (name, value) => (name === 'B' ? Buffer.from(value, 'base64') : value));
    const table = new DynamoDBClient(clientConfig(stack.endpoints.dynamodb));
    for (const [key, bytes] of Object.entries(fixture.objects)) {
      await stack.store.bucket.write(key, Buffer.from(bytes, 'base64'));
    }
    // The app's own item goes last, so that a sweep does not find it half there.
    for (const Item of fixture.items.toSorted((a, b) => b.pk.S.length - a.pk.S.length)) {
      await table.send(new PutItemCommand({ TableName: stack.outputs.Table, Item }));
    }

    // A retry would hide a snapshot that cannot be read.
    const client = createClient({ url: stack.url, key: fixture.key, retries: 0 });
    const check = async () => {
      expect(await answersOf(client, fixture.day)).toMatchObject(fixture.answers);
      for (const request of [
        { user: 'newcomer-1' },
        { user: 'newcomer-1', kind: 'tags' },
        { tags: ['jazz'], strategy: 'fingerprint' },
      ]) {
        expect(await client.recommend({ system: 'courses', ...request })).toMatchObject({ personalised: true });
      }
    };
    await check();
    await checkHistory(client);
    expect(await build((call) => call(client))).toBe('done');
    await check();
    await writeOnTop(client);
  },
);

test('a call that meets a record of a later release is refused with the cause', async () => {
  const app = await newApp();
  await stack.store.table.put({ version: 99 }, { pk: `${app.id}#uploads`, sk: 'later' });
  const response = await app.request('GET', '/v1/uploads');
  expect(await response.json()).toMatchObject({
    status: 409,
    detail: expect.stringContaining('upload has version 99'),
  });
});
