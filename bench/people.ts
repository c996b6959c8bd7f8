import { hash } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pMap from 'p-map';
import { defaultKnowledge } from '../infra/default-knowledge.ts';
import { clientConfig, startEmulators } from '../infra/local/emulators.ts';
import { chunks } from '../shared/arrays/chunks.ts';
import { unpack } from '../shared/arrays/pack.ts';
import type { Activity } from '../shared/folksonomy/activity.ts';
import type { Knowledge } from '../shared/knowledge/knowledge.ts';
import { BUCKETS, personKey } from '../shared/store/people/keys.ts';
import { readProfile } from '../shared/store/people/profiles.ts';
import { readBucket } from '../shared/store/people/read.ts';
import { refreshPerson } from '../shared/store/people/refresh.ts';
import { writeActivity } from '../shared/store/people/write.ts';
import type { Store } from '../shared/store/store.ts';
import { type Condition, type Key, type Range, Table } from '../shared/store/table.ts';
import { generate } from './generate.ts';

// The people store on the DynamoDB emulator: `node bench/people.ts [ASSIGNMENTS]`.

/** Dollars for a million units, on demand in us-east-1. */
const PRICES = { write: 0.625, read: 0.125 };
const TABLE = { stamp: 0, origin: 'table' } as const;

const units = { write: 0, read: 0 };
const bytesOf = (item: object): number =>
  Object.entries({ ...item, format: 1 })
    .flat()
    .reduce((sum: number, part: unknown) => sum + (part instanceof Uint8Array ? part.length : String(part).length), 0);

/** Counts units as DynamoDB does: a write for each started KB of an item, a read for each 4 KB of a request. */
class MeteredTable extends Table {
  #wrote(items: readonly object[]): void {
    for (const item of items) units.write += Math.ceil(bytesOf(item) / 1024);
  }
  override put<T extends Key>(item: T, condition?: Condition): Promise<boolean> {
    this.#wrote([item]);
    return super.put(item, condition);
  }
  override putAll<T extends Key>(items: readonly T[]): Promise<void> {
    this.#wrote(items);
    return super.putAll(items);
  }
  override deleteAll(items: readonly Key[]): Promise<void> {
    this.#wrote(items);
    return super.deleteAll(items);
  }
  override get<T>(key: Key): Promise<(T & Key) | undefined> {
    units.read++;
    return super.get(key);
  }
  override getAll<T>(keys: readonly Key[]): Promise<(T & Key)[]> {
    units.read += keys.length;
    return super.getAll(keys);
  }
  override async *query<T>(pk: string, range?: Range): AsyncGenerator<T & Key> {
    const items = await Array.fromAsync(super.query<T>(pk, range));
    units.read += Math.ceil(items.reduce((sum, item) => sum + bytesOf(item), 1) / 4096);
    yield* items;
  }
}

const rows: object[] = [];

async function measure(what: string, task: () => Promise<unknown>): Promise<void> {
  const [started, cpu, before] = [performance.now(), process.cpuUsage(), { ...units }];
  await task();
  const { user, system } = process.cpuUsage(cpu);
  const dollars = ((units.write - before.write) * PRICES.write + (units.read - before.read) * PRICES.read) / 1e6;
  const [ms, cpuMs] = [performance.now() - started, (user + system) / 1000].map(Math.round);
  rows.push({ what, ms, 'CPU ms, with the emulator': cpuMs, dollars: Number(dollars.toPrecision(3)) });
}

const assignments = Number(process.argv[2] ?? 1_000_000);
const folder = await mkdtemp(join(tmpdir(), 'tagprint-bench-'));
const emulators = await startEmulators(folder);
try {
  await emulators.createTable({
    name: 'bench',
    AttributeDefinitions: ['pk', 'sk'].map((AttributeName) => ({ AttributeName, AttributeType: 'S' })),
    KeySchema: [
      { AttributeName: 'pk', KeyType: 'HASH' },
      { AttributeName: 'sk', KeyType: 'RANGE' },
    ],
  });
  // Nothing that is measured here uses the bucket or the queues.
  const store = {
    table: new MeteredTable('bench', clientConfig(emulators.endpoints.dynamodb)),
  } as Partial<Store> as Store;
  const app = { id: 'bench', secret: 'bench' };
  const knowledge = unpack<Knowledge>(await defaultKnowledge());
  const refresh = (id: string): Promise<void> => refreshPerson(store, app, personKey(app, id), knowledge);

  const people = [...generate({ assignments }).people()];
  await measure(`write ${assignments} assignments of ${people.length} people`, async () => {
    for (const some of chunks(people, 200_000, ({ activity }) => activity.length))
      await writeActivity(store, app, some, TABLE);
  });
  await measure('refresh them all', () => pMap(people, ({ id }) => refresh(id), { concurrency: 8 }));
  await measure('read every bucket', async () => {
    for (let bucket = 0; bucket < BUCKETS; bucket++) await Array.fromAsync(readBucket(store, app, bucket));
  });

  const factAt = (i: number): Activity => {
    const resource = `https://example.org/${hash('md5', String(i >> 2))}`;
    return {
      system: 'posts',
      resource,
      tag: `tag${Math.floor((i * 7919) % 20_011)}`,
      verb: 'add',
      time: 1.6e12 + i * 1000,
    };
  };
  const write = (activity: Activity[]) => () => writeActivity(store, app, [{ id: 'heavy', activity }], TABLE);
  const read = (): Promise<unknown> => readProfile(store, app, 'heavy');
  await measure('write one person with 200,000', write(Array.from({ length: 200_000 }, (_, i) => factAt(i))));
  await measure('refresh that person', () => refresh('heavy'));
  await measure('read their profile', read);
  await measure('read it again', read);
  for (const extra of [1e6, 2e6]) {
    await measure('add an event', write([factAt(extra)]));
    await measure('read it before the refresh', read);
  }
  console.table(rows);
} finally {
  await emulators.stop();
  await rm(folder, { recursive: true, force: true });
}
