// Import, build, first answer and jobs through the local stack, at sizes ten times apart.
//   node bench/scale.ts [--assignments N,N…] [--jobs build,analyse,evaluate,topics,batch] [--seed N]
import { parseArgs } from 'node:util';
import { type TerminalCell, printTable } from '../cli/output.ts';
import type { Input } from '../client/client.ts';
import { awaitUpload } from '../client/upload.ts';
import { generate, TARGET, writeDataset } from './generate.ts';
import { benchStack, storeFiles } from './stack.ts';
import { measureSteps, type StepFigures } from './steps.ts';
import { measureSeconds } from './timed.ts';

const JOBS: Input<'startJob'>[] = [
  { type: 'build' },
  { type: 'analyse' },
  { type: 'evaluate', system: TARGET, strategies: ['popular', 'foreign:tfidf@foreign'], sample: 1000 },
  { type: 'topics' },
  { type: 'batch', system: TARGET },
];

const { values } = parseArgs({
  options: {
    assignments: { type: 'string', default: '100000,1000000' },
    jobs: { type: 'string', default: 'build' },
    seed: { type: 'string', default: '1' },
  },
});

function summariseSteps(job: string, steps: StepFigures[]): TerminalCell[] {
  const largest = steps.reduce((a, b) => (b.megabytes > a.megabytes ? b : a));
  const sumCpu = (some: StepFigures[]): number => some.reduce((sum, { cpuSeconds }) => sum + cpuSeconds, 0);
  const stages = ['read', 'plan', 'work', 'finish'].map((stage) => sumCpu(steps.filter(({ step }) => step === stage)));
  const longest = Math.max(...steps.map(({ cpuSeconds }) => cpuSeconds));
  return [job, ...stages, sumCpu(steps), longest, largest.megabytes, largest.step];
}

for (const assignments of values.assignments.split(',').map(Number)) {
  await using bench = await benchStack();
  const { client, stack, folder } = bench;
  const [activity, resources] = await writeDataset(generate({ assignments, seed: Number(values.seed) }), folder);
  let upload = '';
  const stored = await measureSeconds(async () => (upload = (await storeFiles(client, [resources, activity])).id));
  const served = await measureSeconds(() => awaitUpload(client, upload));
  const { model, failure } = await client.getModel({});
  if (!model) throw new Error(failure);

  stack.lambdas.find(({ name }) => name === 'api')!.crash();
  const first = await measureSeconds(() => client.recommend({ system: TARGET, user: 'u1' }));

  console.log(`\n${assignments.toLocaleString('en')} assignments`);
  printTable(
    ['Seconds until stored', 'Then until served', 'The build', "A cold function's first answer"],
    [[stored, served, model.seconds, first]],
  );
  const rows: TerminalCell[][] = [];
  for (const job of JOBS.filter(({ type }) => values.jobs.split(',').includes(type))) {
    rows.push(summariseSteps(job.type, await measureSteps(bench, job)));
  }
  printTable(['CPU seconds', 'Read', 'Plan', 'Work', 'Finish', 'All', 'Longest step', 'Most MB', 'In'], rows);
}
