// The local stack's own speed: start-up, calls a second against the table emulator's, and memory under load.
// `--seconds 300` shows whether memory stays flat.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempDisposableSync, readFileSync } from 'node:fs';
import { Agent, type OutgoingHttpHeaders, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { type TerminalCell, printTable } from '../cli/output.ts';
import { DEFAULT_DATA, findRunningStack } from '../cli/running-stacks.ts';
import { importSample, NEWCOMER } from '../cli/sample.ts';
import { ROOT } from '../infra/folders.ts';
import { operatorKey } from '../infra/local/operator-key.ts';
import { startLocalStack } from '../infra/local/stack.ts';
import { createClient } from '../client/client.ts';
import { type Call, startProxy } from '../test/harness/proxy.ts';
import { measureSeconds } from './timed.ts';

const CLIENTS = 8;
const WARM_UP_SECONDS = 10;
const ROUNDS = 5;
const BIN = join(ROOT, 'bin/tagprint.js');
const { values } = parseArgs({ options: { seconds: { type: 'string', default: '30' }, seed: { type: 'string' } } });

using folder = mkdtempDisposableSync(join(tmpdir(), 'tagprint-bench-'));
process.chdir(folder.path);
const { key, requests } = await prepare();

const dev = [BIN, 'dev', '--port', '0', '--empty', '--json'];
await using server = new AsyncDisposableStack();
const stack = server.adopt(spawn(process.execPath, dev, { stdio: ['ignore', 'pipe', 'inherit'] }), async (child) => {
  child.kill();
  await once(child, 'exit');
});
const startUps = [['dev, until it is ready', await measureSeconds(() => once(stack.stdout, 'data'))]];
const { url, stage } = findRunningStack();
const { endpoint } = stage.clients!.dynamodb as { endpoint: string };

// `fetch` would take more of the machine than the stack does.
const agent = new Agent({ keepAlive: true });
const headers = { 'x-api-key': key, 'content-type': 'application/json' };
const recommend = (): Promise<void> => post(`${url}/v1/recommendations`, headers, JSON.stringify(NEWCOMER));
const replay = async (): Promise<void> => {
  for (const call of requests) await post(endpoint, call.headers, call.body);
};

await applyLoad(WARM_UP_SECONDS, recommend);
const rounds: TerminalCell[][] = [];
for (let round = 1; round <= ROUNDS; round++) {
  const alone = await applyLoad(2, replay);
  const { rate, cpuMs } = await applyLoad(Number(values.seconds) / ROUNDS, recommend);
  rounds.push([round, rate, alone.rate, rate / alone.rate, cpuMs, alone.cpuMs, readUsage().megabytes]);
}
console.log(
  `Recommendations from ${CLIENTS} clients, beside their ${requests.map((call) => call.operation).join(' and ')} alone`,
);
printTable(['Round', 'Calls a second', 'Emulator alone', 'Share', 'CPU ms a call', 'Emulator alone', 'MB'], rounds);

const env = { ...process.env, TAGPRINT_URL: url, TAGPRINT_KEY: key };
for (const command of ['--help', 'recommend --system courses --tags jazz']) {
  const run = async (): Promise<unknown> => execFileSync(process.execPath, [BIN, ...command.split(' ')], { env });
  startUps.push([command, Math.min(await measureSeconds(run), await measureSeconds(run), await measureSeconds(run))]);
}
printTable(['tagprint', 'Seconds'], startUps);

/** Stores the sample, and records what a warm call asks of the table. */
async function prepare(): Promise<{ key: string; requests: Call[] }> {
  const calls: Call[] = [];
  await using cleanUp = new AsyncDisposableStack();
  const recording = await startProxy((call, forward) => {
    if (call.caller === 'api') calls.push(call);
    return forward();
  });
  const proxy = cleanUp.adopt(recording, () => recording.stop());
  const local = await startLocalStack({ data: DEFAULT_DATA, port: 0, through: async (to) => proxy.leadTo(to) });
  cleanUp.defer(() => local.stop());
  const operator = createClient({ url: local.url, key: await operatorKey(local.stage, DEFAULT_DATA) });
  const app = await operator.createApp({ name: 'bench', rate: 1_000_000 });
  const client = createClient({ url: local.url, key: app.key });
  await importSample(client);
  // An event triggers the profile's refresh now, rather than half a minute after the import.
  await client.postEvents({ events: [{ type: 'tag', system: 'photos', user: NEWCOMER.user, tags: ['moon'] }] });
  await sleep(5000);
  // Keys and pointers are cached for about a second, so the call with the fewest requests is the warm one.
  const seen: Call[][] = [];
  for (let i = 0; i < 10; i++) seen.push(await client.recommend(NEWCOMER).then(() => calls.splice(0)));
  return { key: app.key, requests: seen.sort((a, b) => a.length - b.length)[0].map(makeRepeatable) };
}

/** Drops the condition from the meter's write, which would fail when replayed and so write nothing. */
function makeRepeatable(call: Call): Call {
  const { TableName, Item } = JSON.parse(call.body.toString()) as { TableName: string; Item?: object };
  const body = Item ? Buffer.from(JSON.stringify({ TableName, Item })) : call.body;
  return { ...call, body, headers: { ...call.headers, 'content-length': `${body.length}` } };
}

async function post(to: string, sent: OutgoingHttpHeaders, body: string | Buffer): Promise<void> {
  const [answer] = await once(request(to, { method: 'POST', agent, headers: sent }).end(body), 'response');
  if (answer.statusCode !== 200) throw new Error(`${to} answered ${answer.statusCode}`);
  await once(answer.resume(), 'end');
}

async function applyLoad(seconds: number, call: () => Promise<void>): Promise<{ rate: number; cpuMs: number }> {
  const before = readUsage();
  const end = performance.now() + seconds * 1000;
  let calls = 0;
  const client = async (): Promise<void> => {
    for (; performance.now() < end; calls++) await call();
  };
  const took = await measureSeconds(() => Promise.all(Array.from({ length: CLIENTS }, client)));
  return { rate: Math.round(calls / took), cpuMs: (readUsage().cpuMs - before.cpuMs) / calls };
}

/** The CPU time and resident memory of the stack's process, from Linux's /proc. */
function readUsage(): { cpuMs: number; megabytes: number } {
  const fields = readFileSync(`/proc/${stack.pid}/stat`, 'utf8').split(') ')[1].split(' ').map(Number);
  return { cpuMs: (fields[11] + fields[12]) * 10, megabytes: Math.round(fields[21] / 256) };
}
