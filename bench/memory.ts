// The peak memory of each function under a limit, from an import to recommendations, and how long the stack takes to stop.
//   node bench/memory.ts [--megabytes N] [--assignments N] [--seed N]
import { parseArgs } from 'node:util';
import type { SQSBatchResponse } from 'aws-lambda';
import { type TerminalCell, printTable } from '../cli/output.ts';
import type { FunctionName } from '../infra/function-sizes.ts';
import { generate, TARGET, writeDataset } from './generate.ts';
import { benchStack, storeFiles } from './stack.ts';
import { measureInstance, measureSteps } from './steps.ts';
import { measureSeconds } from './timed.ts';

const { values } = parseArgs({
  options: {
    megabytes: { type: 'string', default: '512' },
    assignments: { type: 'string', default: '1000000' },
    seed: { type: 'string', default: '1' },
  },
});

await using bench = await benchStack({ maxMegabytes: Number(values.megabytes) });
const { stack, client, app, folder } = bench;
const peaks = new Map<string, number>();
const note = (name: string, megabytes: number): unknown => peaks.set(name, Math.max(peaks.get(name) ?? 0, megabytes));
const find = (name: FunctionName): (typeof stack.lambdas)[number] => stack.lambdas.find((one) => one.name === name)!;

// Each batch of a queue goes to a new process, but for the later refreshes, which are dropped. The build is run below.
for (const name of ['import', 'refresh'] as const) {
  let left = name === 'import' ? Infinity : 6;
  find(name).invoke = async <Result>(event: unknown) => {
    if (left-- <= 0) return null as Result;
    const { results, megabytes } = await measureInstance<SQSBatchResponse>(bench, name, [event as object]);
    note(name, megabytes);
    return results[0] as Result;
  };
}
find('schedule').stop();

const dataset = generate({ assignments: Number(values.assignments), seed: Number(values.seed) });
await storeFiles(client, (await writeDataset(dataset, folder)).toReversed());
for (const { step, megabytes } of await measureSteps(bench, { type: 'build' })) note(`job: ${step}`, megabytes);

const calls = Array.from({ length: 300 }, (_, i) => ({
  requestContext: { http: { method: 'POST' } },
  rawPath: '/v1/recommendations',
  headers: { 'x-api-key': app.key },
  body: JSON.stringify({ system: TARGET, user: `u${i}` }),
}));
const { results, megabytes } = await measureInstance<{ statusCode: number }>(bench, 'api', calls);
if (results.some(({ statusCode }) => statusCode !== 200)) throw new Error('A recommendation failed');
note('api', megabytes);
printTable(['Function', 'Peak MB'], [...peaks] satisfies TerminalCell[][]);

await client.eraseUser({ user: 'u1' });
printTable(['Seconds to stop, straight after an erasure'], [[await measureSeconds(() => stack.stop())]]);
