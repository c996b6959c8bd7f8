import { expect, test } from 'vitest';
import { createClient } from '../../client/client.ts';
import { until } from '../faults/workload.ts';
import { answersOf, askAuto, FORMATS, restoreFixture } from '../format/fixture.ts';
import { checkHistory, writeOnTop } from '../format/write-on-top.ts';
import { newApp, stack } from '../stack.ts';

test.for(FORMATS)(
  'what format %i stored gives the same answers, before and after the build that follows, and takes changes',
  async (format) => {
    const fixture = await restoreFixture(format, stack.store, stack.endpoints.dynamodb, stack.outputs.Table);
    // A retry would hide a snapshot that cannot be read.
    const client = createClient({ url: stack.url, key: fixture.key, retries: 0 });
    const check = async () => {
      expect(await answersOf(client, fixture.day)).toMatchObject(fixture.answers);
      // A new model's scores are its own, so test/format/model.test.ts checks those of the stored one.
      for (const [i, { items }] of (await askAuto(client)).entries()) {
        expect(fixture.auto[i].items.map(({ id }) => id)).toContain(items[0].id);
      }
      const request = { system: 'courses', tags: ['jazz'], strategy: 'fingerprint' };
      expect(await client.recommend(request)).toMatchObject({ personalised: true });
    };
    const { model } = await client.getModel();
    await check();
    await checkHistory(client);
    await until(async () => (await client.getModel()).model.job !== model.job);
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
