// `node test/format/make-fixture.ts` adds the next fixture. Run it for a release that stores anything new.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { DynamoDBClient, paginateScan } from '@aws-sdk/client-dynamodb';
import { benchStack } from '../../bench/stack.ts';
import { importSample } from '../../cli/sample.ts';
import { clientConfig } from '../../infra/local/emulators.ts';
import { postForm } from '../../client/upload.ts';
import { pack } from '../../shared/core/pack.ts';
import { Bucket } from '../../shared/store/aws/bucket.ts';
import { knowledge } from '../recommend/knowledge.ts';
import { answersOf, askAuto, type Fixture, FIXTURES } from './fixture.ts';

await using running = await benchStack();
const { client, app, stack } = running;
const day = new Date().toISOString().slice(0, 10);

const form = await client.createKnowledgeUpload();
await postForm(form, new Blob([pack(knowledge)]));
await client.putKnowledge({ upload: form.upload });
await importSample(client);
await client.postEvents({
  events: [
    { type: 'tag', system: 'courses', user: 'visitor', resource: 'night-sky', tags: ['moon', 'wrong'] },
    { type: 'untag', system: 'courses', user: 'visitor', resource: 'night-sky', tags: ['wrong'] },
    { type: 'interact', system: 'courses', user: 'ann', resource: 'black-holes', value: -1 },
    { type: 'tag', system: 'bookmarks', account: 'a1', resource: 'page', tags: ['jazz'] },
  ],
});
await client.mergeUsers({ from: 'visitor', into: 'ann' });
await client.linkAccount({ user: 'ann', system: 'bookmarks', account: 'a1' });
const erasure = await client.eraseUser({ user: 'newcomer-2' });
while ((await client.getErasure({ id: erasure.id })).state !== 'done') await sleep(200);
while ((await client.listJobs()).jobs.some(({ state }) => state !== 'done')) await sleep(200);

// Too little for a build, so these stay in the log of changes and in a segment that no profile covers.
await client.postResources({ resources: [{ system: 'courses', id: 'pottery', title: 'Glaze and kiln' }] });
await client.postEvents({ events: [{ type: 'tag', system: 'photos', user: 'ann', tags: ['owl'] }] });

const { Table: TableName, Bucket: name } = stack.stage.outputs;
const scan = paginateScan({ client: new DynamoDBClient(clientConfig(stack.endpoints.dynamodb)) }, { TableName });
const items = (await Array.fromAsync(scan)).flatMap(({ Items }) => Items!);
const bucket = new Bucket(name, clientConfig(stack.endpoints.s3));
const objects: Fixture['objects'] = {};
for await (const { key } of bucket.list('')) {
  if (key.includes(app.id)) objects[key] = (await bucket.read(key)).toString('base64');
}

const fixture: Fixture = {
  key: app.key,
  day,
  items: items.filter(({ pk, sk }) => pk.S!.startsWith(app.id) || sk.S === app.id),
  objects,
  answers: await answersOf(client, day),
  auto: await askAuto(client),
};
const text = JSON.stringify(fixture, (_, value) =>
  value instanceof Uint8Array ? Buffer.from(value).toString('base64') : value,
);
writeFileSync(join(FIXTURES, `${readdirSync(FIXTURES).length + 1}.json.gz`), gzipSync(text, { level: 9 }));
