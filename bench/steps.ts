// Each step of a job in a process of its own, as on Lambda, so that its memory is measured apart from the stack's.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pMap from 'p-map';
import { bundleFunctions } from '../infra/bundle.ts';
import { FUNCTIONS } from '../infra/function-sizes.ts';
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

/** Calls a bundle's handler with an event. Peak memory comes from Linux's /proc, as `maxRSS` includes the parent's. */
const RUNTIME = `
import fs from 'node:fs';
const { handler } = await import(process.argv[1]);
const { tasks } = await handler(JSON.parse(process.argv[2]), { awsRequestId: 'bench', getRemainingTimeInMillis: () => 9e5 });
const { user, system } = process.cpuUsage();
const [, kilobytes] = /VmHWM:\\s*(\\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'));
console.log(JSON.stringify({ tasks, cpuSeconds: (user + system) / 1e6, megabytes: Math.round(kilobytes / 1024) }));
process.exit();`;

/** Takes a job through the state machine's steps, one at a time. */
export async function measureSteps({ stack, app }: BenchStack, input: Input<'startJob'>): Promise<StepFigures[]> {
  const { endpoints, stage, lambdas } = stack;
  const table = new Table(stage.outputs.Table, clientConfig(endpoints.dynamodb));
  const bucket = new Bucket(stage.outputs.Bucket, clientConfig(endpoints.s3));
  const job = newJobId();
  await createJob({ table, bucket }, (await loadApp({ table }, app.id))!, job, parse(routes.startJob.input, input));

  const bundle = join(await bundleFunctions(), 'job', 'job.mjs');
  const { environment } = lambdas.find(({ name }) => name === 'job')!;
  // Lambda gives the heap nine tenths of a function's memory.
  const flags = [`--max-old-space-size=${Math.floor(0.9 * FUNCTIONS.job.megabytes)}`, '--input-type=module'];
  const figures: StepFigures[] = [];
  async function run(step: Step['step'], task?: number): Promise<number[]> {
    const args = [...flags, '--eval', RUNTIME, bundle, JSON.stringify({ app: app.id, job, step, task })];
    const { stdout } = await promisify(execFile)(process.execPath, args, { env: environment });
    const { tasks, ...used } = JSON.parse(stdout.trimEnd().split('\n').at(-1)!) as StepFigures & { tasks: number[] };
    figures.push({ ...used, step, task });
    return tasks;
  }
  await pMap(await run('start'), (task) => run('read', task), { concurrency: 2 });
  await pMap(await run('plan'), (task) => run('work', task), { concurrency: 2 });
  await run('finish');
  return figures;
}
