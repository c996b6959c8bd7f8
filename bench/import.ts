import { openAsBlob } from 'node:fs';
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createClient } from '../shared/api/client.ts';
import { awaitUpload, sendFile } from '../shared/api/upload.ts';
import { target } from '../cli/connect.ts';
import { eventsOf } from '../shared/folksonomy/events.ts';
import { sourceOf } from '../shared/formats/archive.ts';
import type { ReadOptions } from '../shared/formats/options.ts';
import { readEntries } from '../shared/formats/read.ts';
import { generate, writeWorld } from './generate.ts';

// `node bench/import.ts [ASSIGNMENTS]` times the reading of each format, and then an import into a new app of the
// running stack.

const SAMPLE = 100_000;
const OWN = { user: 'ann' };

const assignments = Number(process.argv[2] ?? 1_000_000);
await using folder = await mkdtempDisposable(join(tmpdir(), 'tagprint-bench-'));

async function timeReading(blob: Blob, options: ReadOptions = {}): Promise<object> {
  const start = process.cpuUsage();
  let rows = 0;
  for await (const entries of readEntries(sourceOf(blob), options)) rows += entries.length;
  const { user, system } = process.cpuUsage(start);
  const seconds = (user + system) / 1e6;
  return {
    'rows per CPU second': Math.round(rows / seconds),
    'MB per CPU second': Math.round(blob.size / 1e6 / seconds),
  };
}

const sample = generate({ assignments: SAMPLE, seed: 2 });
const [activity, resources] = await Promise.all(
  (await writeWorld(sample, folder.path)).map((path) => openAsBlob(path)),
);
const events = sample.people().flatMap(eventsOf).toArray();
const tweets = events.map(({ resource, tags = [], time = '' }) => ({
  tweet: { id_str: resource, created_at: time, full_text: `A post on #${tags.join(' and #')}` },
}));
const links = events.map(
  ({ resource, tags }) => `<DT><A HREF="https://x.test/${resource}" TAGS="${tags?.join()}">A page</A>\n`,
);
console.table({
  'activity table': await timeReading(activity),
  'activity table, gzipped': await timeReading(new Blob([gzipSync(await activity.bytes())])),
  'resource table': await timeReading(resources),
  'JSON Lines': await timeReading(new Blob([events.map((event) => JSON.stringify(event)).join('\n')])),
  'Twitter archive': await timeReading(new Blob([`window.YTD.tweets.part0 = ${JSON.stringify(tweets, null, 2)}`]), OWN),
  'bookmark file': await timeReading(new Blob([`<DL>\n${links.join('')}`]), OWN),
});

const [path] = await writeWorld(generate({ assignments, seed: 3 }), join(folder.path, 'large'));
const { key } = await createClient(target()).createApp({ name: `bench-${Date.now()}` });
const client = createClient({ ...target(), key });
const start = performance.now();
const elapsed = (): number => Math.round(performance.now() - start) / 1000;
const { id } = await sendFile(client, await openAsBlob(path));
const uploaded = elapsed();
const { counts, error } = await awaitUpload(client, id, { until: 'stored' });
if (error) throw new Error(error);
const stored = elapsed();
const { state } = await awaitUpload(client, id);
console.table({
  assignments: counts.assignments,
  'seconds until uploaded': uploaded,
  'seconds until stored': stored,
  'assignments a second until stored': Math.round(counts.assignments / stored),
  [`seconds until ${state}`]: elapsed(),
});
