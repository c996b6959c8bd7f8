// How long each function's code takes to load in a new process, with no compile cache, as on Lambda.
import { execFileSync } from 'node:child_process';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { printTable } from '../cli/output.ts';
import { bundleFunctions } from '../infra/bundle.ts';
import { FUNCTIONS } from '../infra/function-sizes.ts';
import type { Variable } from '../shared/store/environment.ts';
import { measureStartSize } from './start-size.ts';

// Nothing here is random. `--seed` is taken because every benchmark takes it.
const { values } = parseArgs({ options: { runs: { type: 'string', default: '9' }, seed: { type: 'string' } } });

/** Placeholders are enough, because loading makes no request. */
const VARIABLES: Record<Variable, string> = {
  TABLE: 'none',
  BUCKET: 'none',
  IMPORT_QUEUE: 'none',
  REFRESH_QUEUE: 'none',
  ERASURE_QUEUE: 'none',
  BUILD_QUEUE: 'none',
  STATE_MACHINE: 'none',
  PRICES: '{}',
  CALLS_PER_SECOND: '100',
};
const OFFLINE = {
  AWS_ENDPOINT_URL: 'http://127.0.0.1:9',
  AWS_REGION: 'us-east-1',
  AWS_ACCESS_KEY_ID: 'none',
  AWS_SECRET_ACCESS_KEY: 'none',
  AWS_CONFIG_FILE: devNull,
  AWS_EC2_METADATA_DISABLED: 'true',
};

/** Reads the clocks itself: importing timed.ts would start Node's TypeScript stripper in the process that is measured. */
const LOAD = `
const [start, before] = [performance.now(), process.cpuUsage()];
await import(process.argv[1]);
const { user, system } = process.cpuUsage(before);
console.log(JSON.stringify([performance.now() - start, (user + system) / 1000]));`;

function timeLoading(bundle: string): [ms: number, cpuMs: number] {
  const args = ['--input-type=module', '--eval', LOAD, pathToFileURL(bundle).href];
  const env = { ...VARIABLES, ...OFFLINE, LAMBDA_TASK_ROOT: dirname(bundle) };
  return JSON.parse(execFileSync(process.execPath, args, { env, encoding: 'utf8' })) as [number, number];
}

const median = (times: number[]): number => Math.round(times.toSorted((a, b) => a - b)[times.length >> 1]);

const folder = await bundleFunctions();
const rows = [];
for (const name of Object.keys(FUNCTIONS)) {
  const bundle = join(folder, name, `${name}.mjs`);
  const runs = Array.from({ length: Number(values.runs) }, () => timeLoading(bundle));
  const [ms, cpuMs] = [0, 1].map((column) => median(runs.map((run) => run[column])));
  rows.push([name, Math.round((await measureStartSize(bundle)) / 1024), ms, cpuMs]);
}
printTable(['Function', 'KB loaded at the start', 'Median ms to load', 'Median CPU ms'], rows);
