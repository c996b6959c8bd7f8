// What AWS would bill for a million recommendation calls and for an idle month, from units measured on the local stack.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { type TerminalCell, printTable } from '../cli/output.ts';
import type { Answer } from '../functions/http/answers.ts';
import { FUNCTIONS } from '../infra/function-sizes.ts';
import { synthesize } from '../infra/local/template.ts';
import { FRESH_MS } from '../shared/store/refresh-ahead.ts';
import { type Intercept, startProxy } from '../test/harness/proxy.ts';
import { FOREIGN, generate, TARGET, writeDataset } from './generate.ts';
import { benchStack, storeFiles } from './stack.ts';
import { measureTime } from './timed.ts';

const { values } = parseArgs({
  options: { calls: { type: 'string', default: '1000' }, seed: { type: 'string', default: '1' } },
});

/** Dollars in us-east-1, without the free tier. */
const PRICE = {
  gateway: 1e-6,
  invocation: 0.2e-6,
  megabyteMs: 0.0000133334 / 1024 / 1000,
  readUnit: 0.125e-6,
  writeUnit: 0.625e-6,
  logByte: 0.53 / 2 ** 30,
  answerByte: 0.09 / 2 ** 30,
  queueRequest: 0.4e-6,
  alarm: 0.1,
};
/** Lambda's own START, END and REPORT lines, which the local stack does not write. */
const LAMBDA_LOG_BYTES = 300;
/** About what an answer's status line and headers take. */
const HEADER_BYTES = 250;
const HOURS = 730;
/** Lambda keeps five long polls of 20 seconds open on each queue. */
const POLLS_AN_HOUR = 5 * 180;

type Measured = 'api' | 'sweep';
const units = { api: { read: 0, write: 0 }, sweep: { read: 0, write: 0 } };
let profiles = 0;

/** Asks the emulator for the capacity that each request consumed. */
const countUnits: Intercept = async ({ caller, service, operation, body }, forward) => {
  if (caller === 'refresh' && body.includes('"covers"')) profiles++;
  if (!(caller in units) || service !== 'dynamodb') return forward();
  const answer = await forward(JSON.stringify({ ...JSON.parse(body.toString()), ReturnConsumedCapacity: 'TOTAL' }));
  // A write whose condition failed reports nothing, and is billed.
  const { ConsumedCapacity = { CapacityUnits: 1 } } = JSON.parse(answer.body.toString());
  for (const { CapacityUnits } of [ConsumedCapacity].flat()) {
    units[caller as Measured][/Get|Query/.test(operation) ? 'read' : 'write'] += CapacityUnits;
  }
  return answer;
};

using cleanUp = new DisposableStack();
const proxy = cleanUp.adopt(await startProxy(countUnits), (started) => started.stop());
await using bench = await benchStack({ through: async (endpoints) => proxy.leadTo(endpoints) });
const { stack, folder, app, client, operator } = bench;

type Use = Record<'read' | 'write' | 'ms' | 'cpuMs' | 'answerBytes' | 'logBytes', number>;

/** The mean use of one invocation. Its time includes that of the proxy and the emulated table. */
async function measure(name: Measured, events: object[], pauseMs = 0): Promise<Use> {
  const lambda = stack.lambdas.find((candidate) => candidate.name === name)!;
  const use = Object.assign(units[name], { read: 0, write: 0, ms: 0, cpuMs: 0, answerBytes: 0 });
  for (const event of events) {
    if (pauseMs) await sleep(pauseMs);
    let answer!: Answer | null;
    const [seconds, cpuSeconds] = await measureTime(async () => (answer = await lambda.invoke<Answer | null>(event)));
    use.ms += 1000 * seconds;
    use.cpuMs += 1000 * cpuSeconds;
    if (answer && answer.statusCode !== 200) throw new Error(answer.body);
    use.answerBytes += answer
      ? HEADER_BYTES + Buffer.byteLength(answer.body, answer.isBase64Encoded ? 'base64' : 'utf8')
      : 0;
  }
  const means = Object.fromEntries(Object.entries(use).map(([what, total]) => [what, total / events.length]));
  const log = (await readFile(join(folder, 'data/functions.log'), 'utf8')).split('\n');
  const line = log.findLast((text) => text.includes(`"service":"${name}"`)) ?? '';
  return { ...(means as Use), logBytes: line.length + LAMBDA_LOG_BYTES };
}

function priceUnits(name: Measured, { read, write, ms, logBytes }: Use): number {
  const lambda = PRICE.invocation + Math.ceil(ms) * FUNCTIONS[name].megabytes * PRICE.megabyteMs;
  return lambda + read * PRICE.readUnit + write * PRICE.writeUnit + logBytes * PRICE.logByte;
}

function priceCalls(traffic: string, use: Use): TerminalCell[] {
  const million = (ms: number): number =>
    1e6 * (PRICE.gateway + use.answerBytes * PRICE.answerByte + priceUnits('api', { ...use, ms }));
  const { read, write, answerBytes, logBytes, ms, cpuMs } = use;
  return [traffic, read, write, Math.round(answerBytes), logBytes, ms, cpuMs, million(0), million(cpuMs), million(ms)];
}

await storeFiles(client, await writeDataset(generate({ assignments: 20_000, seed: Number(values.seed) }), folder));
const { users } = await client.listUsers({ system: FOREIGN, limit: 500 });
while (profiles < users.length || (await client.getModel()).building) await sleep(500);

const calls = Array.from({ length: Number(values.calls) }, (_, i) => ({
  requestContext: { http: { method: 'POST' } },
  rawPath: '/v1/recommendations',
  headers: { 'x-api-key': app.key, 'accept-encoding': 'gzip' },
  body: JSON.stringify({ system: TARGET, user: users[i % users.length].user }),
}));

async function measureWith(
  settings: { cap: number | null; rate?: number },
  events: object[],
  pauseMs = 0,
): Promise<Use> {
  await operator.updateApp({ id: app.id, ...settings });
  await sleep(FRESH_MS);
  return measure('api', events, pauseMs);
}

await measure('api', calls);
const rows = [
  priceCalls('Steady', await measure('api', calls)),
  priceCalls('Steady, with a cap', await measureWith({ cap: 1e12 }, calls)),
  priceCalls('Near a rate of 20', await measureWith({ cap: null, rate: 20 }, calls.slice(0, 150), 50)),
  priceCalls('Two seconds apart', await measure('api', calls.slice(0, 5), FRESH_MS)),
];
const columns = ['Read units', 'Write units', 'Answer bytes', 'Log bytes', 'ms', 'CPU ms'];
printTable(['A recommendation call', ...columns, '$ a million: at 0 ms', 'at CPU ms', 'at ms'], rows);

const sweep = await measure('sweep', [{}]);
const types = Object.values((await synthesize()).Resources).map(({ Type }) => Type);
const [alarms, queues] = ['AWS::CloudWatch::Alarm', 'AWS::Lambda::EventSourceMapping'].map(
  (wanted) => types.filter((type) => type === wanted).length,
);
const idle: [string, number][] = [
  [`${alarms} alarms`, alarms * PRICE.alarm],
  [`Polling ${queues} empty queues`, queues * POLLS_AN_HOUR * HOURS * PRICE.queueRequest],
  [`Hourly sweeps of ${Math.round(sweep.ms)} ms and ${sweep.read} read units`, HOURS * priceUnits('sweep', sweep)],
];
printTable(['An idle month', '$'], [...idle, ['Total', idle.reduce((sum, [, dollars]) => sum + dollars, 0)]]);
