import { expect, test, vi } from 'vitest';
import { createApp } from '../../shared/store/apps.ts';
import { erase } from '../../shared/services/erasure/erasures.ts';
import { ofKind, peoplePartitions } from '../../shared/store/people/keys.ts';
import { refreshEverybody } from '../../shared/store/people/refresh-queue.ts';
import { readCachedProfile, readProfile } from '../../shared/store/people/profiles.ts';
import { writeActivity } from '../../shared/services/identity/write.ts';
import { ledgerPath, receiptsPartition } from '../../shared/store/receipts.ts';
import { sequencePartition } from '../../shared/store/sequence.ts';
import { newStore } from '../store.ts';
import { knowledge } from '../store/people/simulation.ts';

// The refresh and sweep functions on the emulators, called here so that no test waits for a delay or for the hour.

const messages = [];
const queue = { send: async (sent) => void messages.push(...sent) };
const store = { ...(await newStore()), refreshQueue: queue, erasureQueue: queue };
const loadKnowledge = vi.fn(async () => knowledge);
vi.doMock('../../shared/store/store.ts', () => ({ openStore: () => store, openStoreWithJobs: () => store }));
vi.doMock('../../shared/store/knowledge.ts', () => ({ loadKnowledge }));
const { handler: refresh } = await import('../../functions/refresh.ts');
const { handler: sweep } = await import('../../functions/sweep.ts');

const context = { awsRequestId: 'test', getRemainingTimeInMillis: () => 170_000 };

async function drain() {
  while (messages.length) {
    const Records = messages.splice(0, 10).map((message, i) => ({ messageId: `${i}`, body: JSON.stringify(message) }));
    expect(await refresh({ Records }, context)).toEqual({ batchItemFailures: [] });
  }
}

async function appWith(users) {
  const app = await createApp(store, { name: 'test' });
  const activity = [{ system: 'shop', resource: 'r', tag: 'jazz', verb: 'add', time: 1 }];
  await writeActivity(
    store,
    app,
    users.map((id) => ({ id, activity })),
    { sequence: 0, accepted: Date.now(), origin: 'table' },
  );
  return app;
}

test("everybody's stored fingerprint is redone for a new knowledge base", async () => {
  const users = ['ann', 'bob', 'cy'];
  const app = await appWith(users);
  for (const id of ['first', 'second']) {
    loadKnowledge.mockResolvedValue({ ...knowledge, id });
    await refreshEverybody(store, app);
    await drain();
    for (const user of users) {
      expect((await readCachedProfile(store, app, user)).fingerprint).toEqual({ knowledge: id, weights: [1] });
    }
  }
});

test('the sweep erases a person again in a restored table, although another app fails', async () => {
  const [broken, app] = [await appWith([]), await appWith(['ann', 'bob'])];
  await store.bucket.write(ledgerPath(broken, 'torn'), 'not a receipt');
  const partitions = [...peoplePartitions(app), receiptsPartition(app), sequencePartition(app)];
  const everything = async () => (await Promise.all(partitions.map((pk) => store.table.listRaw(pk)))).flat();
  const backup = await everything();
  await erase(store, app, 'ann');
  await drain();
  await store.table.deleteAll(await everything());
  for (const item of backup) await store.table.putAll({ version: item.format }, [item]);
  expect(await readProfile(store, app, 'ann')).toBeDefined();

  await expect(sweep({}, context)).rejects.toThrow(AggregateError);
  await drain();
  expect(await readProfile(store, app, 'ann')).toBeUndefined();
  expect(await readProfile(store, app, 'bob')).toBeDefined();
  const people = (await everything()).filter(({ pk }) => pk.includes('#people#'));
  expect(ofKind(people, 'fresh')).toHaveLength(1);
});
