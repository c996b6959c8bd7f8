// The local stack's own speed: start-up, calls a second against the table emulator's, and memory under load.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempDisposableSync, readFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { findRunningStack } from '../cli/running-stacks.ts';
import { importSample, NEWCOMER } from '../cli/sample.ts';
import { printTable } from '../cli/output.ts';
import { ROOT } from '../infra/folders.ts';
import { createClient } from '../shared/api/client.ts';
import { Table } from '../shared/store/table.ts';

const CLIENTS = 8;
const seconds = Number(parseArgs({ options: { seconds: { type: 'string', default: '10' } } }).values.seconds);

using folder = mkdtempDisposableSync(join(tmpdir(), 'tagprint-bench-'));
process.chdir(folder.path);
const started = performance.now();
const dev = [join(ROOT, 'bin/tagprint.js'), 'dev', '--port', '0', '--empty', '--json'];
const server = spawn(process.execPath, dev, { stdio: ['ignore', 'pipe', 'inherit'] });
await once(server.stdout, 'data');
console.log(`Ready in ${Math.round(performance.now() - started)} ms`);

/** From Linux's /proc. */
function usage(): { cpuMs: number; megabytes: number } {
  const fields = readFileSync(`/proc/${server.pid}/stat`, 'utf8').split(') ')[1].split(' ').map(Number);
  return { cpuMs: (fields[11] + fields[12]) * 10, megabytes: Math.round(fields[21] / 256) };
}

async function load(name: string, call: () => Promise<unknown>): Promise<(string | number)[]> {
  const before = usage();
  const end = performance.now() + seconds * 1000;
  let calls = 0;
  const client = async (): Promise<void> => {
    for (; performance.now() < end; calls++) await call();
  };
  await Promise.all(Array.from({ length: CLIENTS }, client));
  const { cpuMs, megabytes } = usage();
  return [name, Math.round(calls / seconds), (cpuMs - before.cpuMs) / calls, megabytes];
}

try {
  const { url, key: operator, stage } = findRunningStack();
  const { key } = await createClient({ url, key: operator }).createApp({ name: 'bench', rate: 1_000_000 });
  await importSample(createClient({ url, key }));

  // `fetch` would take more of the machine than the stack does.
  const options = { method: 'POST', agent: new Agent({ keepAlive: true }) };
  const headers = { 'x-api-key': key, 'content-type': 'application/json' };
  const post = async (path: string, body: object): Promise<void> => {
    const [answer] = await once(request(url + path, { ...options, headers }).end(JSON.stringify(body)), 'response');
    if (answer.statusCode !== 200) throw new Error(`${path} answered ${answer.statusCode}`);
    await once(answer.resume(), 'end');
  };

  const table = new Table(stage.outputs.Table, stage.clients!.dynamodb);
  const item = { pk: 'bench', sk: 'bench' };
  const emulator = async (): Promise<unknown> => table.list(item.pk).then(() => table.put(item));
  const recommend = (): Promise<void> => post('/v1/recommendations', NEWCOMER);
  let next = 0;
  const event = (): Promise<void> =>
    post('/v1/events', { events: [{ type: 'tag', system: 'photos', user: `u${next++ % 500}`, tags: ['moon'] }] });

  const rows = [await load('The emulator alone: a query and a write', emulator)];
  for (const round of [1, 2, 3]) rows.push(await load(`Recommendations, round ${round}`, recommend));
  rows.push(await load('Events', event));
  printTable(['Load', 'Calls a second', "The stack's CPU ms a call", 'Memory, MB'], rows);
} finally {
  server.kill();
  await once(server, 'exit');
}
