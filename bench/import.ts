// Reading each file format, importing through the local stack, and what an import costs in DynamoDB units.
//   node bench/import.ts [--assignments N] [--file ACTIVITY_TABLE] [--only formats,stack,cost] [--seed N]
import { openAsBlob } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import { type TerminalCell, printTable } from '../cli/output.ts';
import { awaitUpload, sendFile } from '../client/upload.ts';
import { toEvents } from '../shared/domain/events.ts';
import { toByteSource } from '../shared/importers/archive.ts';
import type { ReadOptions } from '../shared/contract/import-options.ts';
import { readRecords } from '../shared/importers/read.ts';
import { startProxy } from '../test/harness/proxy.ts';
import { generate, writeDataset } from './generate.ts';
import { benchStack, type BenchStack } from './stack.ts';
import { measureTime } from './timed.ts';

const SAMPLE = 100_000;
/** Dollars for a million units, on demand in us-east-1. */
const PRICES = { write: 0.625, read: 0.125 };

const { values } = parseArgs({
  options: {
    assignments: { type: 'string', default: '1000000' },
    file: { type: 'string' },
    only: { type: 'string', default: 'formats,stack,cost' },
    seed: { type: 'string', default: '1' },
  },
});
const seed = Number(values.seed);

async function timeFormats(): Promise<void> {
  const dataset = generate({ assignments: 3 * SAMPLE, seed });
  const events = dataset.people().flatMap(toEvents).toArray();
  const rows = events.flatMap(({ tags = [], ...event }) => tags.map((tag) => ({ ...event, tag })));
  const table = stringify(rows, { header: true, columns: ['system', 'user', 'resource', 'tag', 'time'] });
  const tweets = events.map(({ resource, tags = [], time }) => ({
    tweet: { id_str: resource, created_at: time, full_text: `A post on #${tags.join(' and #')}` },
  }));
  const links = events.map(
    ({ resource, tags }) => `<DT><A HREF="https://x.test/${resource}" TAGS="${tags?.join()}">A page</A>\n`,
  );
  const files: [string, string | Uint8Array<ArrayBuffer>, ReadOptions?][] = [
    ['Activity table', table],
    ['Activity table, gzipped', gzipSync(table)],
    ['Resource table', stringify([...dataset.resources()], { header: true })],
    ['JSON Lines', events.map((event) => JSON.stringify(event)).join('\n')],
    ['JSON list', JSON.stringify(events)],
    ['Twitter archive', `window.YTD.tweets.part0 = ${JSON.stringify(tweets, null, 2)}`, { user: 'ann' }],
    ['Bookmark file', `<DL>\n${links.join('')}`, { user: 'ann' }],
  ];
  const rates: TerminalCell[][] = [];
  for (const [format, content, options = {}] of files) {
    const blob = new Blob([content]);
    let count = 0;
    const [, cpu] = await measureTime(async () => {
      for await (const records of readRecords(toByteSource(blob), options)) count += records.length;
    });
    rates.push([format, Math.round(count / cpu), Math.round(blob.size / 1e6 / cpu)]);
  }
  printTable(['Reading', 'Rows a CPU second', 'MB a CPU second'], rates);
}

/** Imports a table and returns its number of assignments. `more` defers the build, which would compete for the CPU. */
async function store({ client }: BenchStack, path: string): Promise<number> {
  const { id } = await sendFile(client, await openAsBlob(path), { more: true });
  const { counts, error } = await awaitUpload(client, id, { until: 'stored' });
  if (error) throw new Error(error);
  return counts.assignments;
}

async function writeTable({ folder }: BenchStack, assignments: number): Promise<string> {
  return (await writeDataset(generate({ assignments, seed }), folder))[0];
}

async function timeImports(): Promise<void> {
  const rows: TerminalCell[][] = [];
  for (const share of values.file ? [1] : [0.1, 1]) {
    await using bench = await benchStack();
    const path = values.file ?? (await writeTable(bench, share * Number(values.assignments)));
    let assignments = 0;
    const [seconds, cpu] = await measureTime(async () => (assignments = await store(bench, path)));
    rows.push([assignments, seconds, cpu, Math.round(assignments / seconds)]);
  }
  printTable(['Assignments', 'Seconds until stored', 'CPU seconds, emulators included', 'Assignments a second'], rows);
}

/** Adds up the units that the emulator reports for the import, and for the refresh of every profile. */
async function countUnits(): Promise<void> {
  const units = { write: 0, read: 0 };
  let profilesLeft = SAMPLE / 50;
  const proxy = await startProxy(async ({ caller, service, operation, body }, forward) => {
    if (service !== 'dynamodb' || !['import', 'refresh'].includes(caller)) return forward();
    const answer = await forward(JSON.stringify({ ...JSON.parse(String(body)), ReturnConsumedCapacity: 'TOTAL' }));
    const { ConsumedCapacity = [] } = JSON.parse(String(answer.body));
    for (const { CapacityUnits } of [ConsumedCapacity].flat()) {
      units[/Get|Query/.test(operation) ? 'read' : 'write'] += (CapacityUnits * 1e6) / SAMPLE;
    }
    if (caller === 'refresh' && operation === 'PutItem') profilesLeft--;
    return answer;
  });
  await using stopped = new AsyncDisposableStack();
  stopped.defer(() => proxy.stop());
  const bench = stopped.use(await benchStack({ through: async (endpoints) => proxy.leadTo(endpoints) }));
  await store(bench, await writeTable(bench, SAMPLE));
  const formatRow = (step: string): TerminalCell[] => {
    return [step, units.write, units.read, (units.write * PRICES.write + units.read * PRICES.read) / 1e6];
  };
  const stored = formatRow('Stored');
  // oxlint-disable-next-line no-unmodified-loop-condition -- the proxy counts it down
  while (profilesLeft > 0) await sleep(100);
  printTable(
    ['A million assignments, 50 a user', 'Write units', 'Read units', '$'],
    [stored, formatRow('With profiles')],
  );
}

for (const [name, run] of Object.entries({ formats: timeFormats, stack: timeImports, cost: countUnits })) {
  if (values.only.split(',').includes(name)) await run();
}
