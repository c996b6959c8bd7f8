// Each step of a job in a process of its own, as on Lambda, so that its memory is measured apart from the stack's.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pMap from 'p-map';
import { bundleFunctions } from '../infra/bundle.ts';
import type { FunctionName } from '../infra/function-sizes.ts';
import { clientConfig } from '../infra/local/emulators.ts';
import type { Input } from '../client/client.ts';
import { parse } from '../shared/contract/parse.ts';
import { routes } from '../shared/services/api/routes.ts';
import type { Step } from '../shared/services/jobs/runner.ts';
import { loadApp } from '../shared/store/apps.ts';
import { Bucket } from '../shared/store/aws/bucket.ts';
import { createJob, newJobId } from '../shared/store/jobs.ts';
import { Table } from '../shared/store/aws/table.ts';
import type { BenchStack } from './stack.ts';

export interface StepFigures extends Step {
  cpuSeconds: number;
  megabytes: number;
}

/** Calls a bundle's handler with events. Peak memory comes from Linux's /proc, as `maxRSS` includes the parent's. */
const RUNTIME = `
import fs from 'node:fs';
const { handler } = await import(process.argv[1]);
const results = [];
for (const event of JSON.parse(fs.readFileSync(0, 'utf8'))) {
  results.push(await handler(event, { awsRequestId: 'bench', getRemainingTimeInMillis: () => 9e5 }));
}
const { user, system } = process.cpuUsage();
const [, kilobytes] = /VmHWM:\\s*(\\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'));
const figures = { results, cpuSeconds: (user + system) / 1e6, megabytes: Math.round(kilobytes / 1024) };
process.stdout.write(JSON.stringify(figures), () => process.exit());`;

/** Runs a new instance of a function on some events in turn. */
export async function measureInstance<Result>(
  { stack }: BenchStack,
  name: FunctionName,
  events: object[],
): Promise<{ results: Result[]; cpuSeconds: number; megabytes: number }> {
  const bundle = join(await bundleFunctions(), name, `${name}.mjs`);
  const { environment: env } = stack.lambdas.find((lambda) => lambda.name === name)!;
  // Lambda gives the heap nine tenths of a function's memory.
  const heap = `--max-old-space-size=${Math.floor(0.9 * Number(env.AWS_LAMBDA_FUNCTION_MEMORY_SIZE))}`;
  const args = [heap, '--input-type=module', '--eval', RUNTIME, bundle];
  const running = promisify(execFile)(process.execPath, args, { env, maxBuffer: Infinity });
  running.child.stdin!.end(JSON.stringify(events));
  return JSON.parse((await running).stdout.split('\n').at(-1)!);
}

/** Takes a job through the state machine's steps, one at a time. */
export async function measureSteps(bench: BenchStack, input: Input<'startJob'>): Promise<StepFigures[]> {
  const { stack, app } = bench;
  const { endpoints, stage } = stack;
  const table = new Table(stage.outputs.Table, clientConfig(endpoints.dynamodb));
  const bucket = new Bucket(stage.outputs.Bucket, clientConfig(endpoints.s3));
  const job = newJobId();
  await createJob({ table, bucket }, (await loadApp({ table }, app.id))!, job, parse(routes.startJob.input, input));

  const figures: StepFigures[] = [];
  async function run(step: Step['step'], task?: number): Promise<number[]> {
    const events = [{ app: app.id, job, step, task }];
    const { results, ...used } = await measureInstance<{ tasks: number[] }>(bench, 'job', events);
    figures.push({ ...used, step, task });
    return results[0].tasks;
  }
  await pMap(await run('start'), (task) => run('read', task), { concurrency: 2 });
  await pMap(await run('plan'), (task) => run('work', task), { concurrency: 2 });
  await run('finish');
  return figures;
}
