// Leave-one-out at the size of the paper's data: its 16 strategies, for tags and for resources, on one core.
//   node bench/evaluation.ts [--seed N]
import { parseArgs } from 'node:util';
import { printTable } from '../cli/output.ts';
import { plan, reduce, work } from '../shared/analytics/evaluation/run.ts';
import { evaluateParams } from '../shared/analytics/evaluation/params.ts';
import { PAPER_STRATEGIES } from '../shared/recommend/strategies/paper/name.ts';
import { generateCorpus, generate, TARGET } from './generate.ts';
import { noKnowledge } from './serving.ts';
import { measureCpuMs } from './timed.ts';

const SIZE = { users: 1500, assignments: 700_000, resources: 125_000 };

const { values } = parseArgs({ options: { seed: { type: 'string', default: '2' } } });
const context = {
  corpus: generateCorpus(generate({ ...SIZE, inBoth: 1, seed: Number(values.seed) })),
  params: evaluateParams.parse({ system: TARGET, protocol: 'leave-one-out', strategies: PAPER_STRATEGIES }),
  knowledge: noKnowledge,
  save: () => Promise.resolve(),
};
let scored = 0;
const ms = await measureCpuMs(async () => {
  const partials = await Array.fromAsync(plan(context), (task) => work(context, task));
  scored = (await reduce(context, partials)).comparisons[0].people;
});
printTable(
  ['People scored', 'Assignments', 'Resources', 'CPU s'],
  [[scored, SIZE.assignments, SIZE.resources, ms / 1000]],
);
