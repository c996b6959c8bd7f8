// Leave-one-out at the size of the paper's data: its 16 strategies, for tags and for resources, on one core.
//   node bench/evaluation.ts [--seed N]
import { parseArgs } from 'node:util';
import { evaluateJob } from '../shared/evaluation/job.ts';
import { evaluateParams } from '../shared/evaluation/params.ts';
import { PAPER_STRATEGIES } from '../shared/strategies/paper/name.ts';
import { corpusOf, generate, TARGET } from './generate.ts';

export async function benchEvaluation(seed: number): Promise<{ people: number; cpuSeconds: number }> {
  const context = {
    corpus: corpusOf(generate({ assignments: 700_000, users: 1500, resources: 125_000, inBoth: 1, seed })),
    params: evaluateParams.parse({ system: TARGET, protocol: 'leave-one-out', strategies: PAPER_STRATEGIES }),
    knowledge: () => Promise.reject(new Error("The paper's strategies need no knowledge base")),
    save: () => Promise.resolve(),
  };
  const before = process.cpuUsage();
  const partials = [];
  for (const task of await evaluateJob.plan(context)) partials.push(await evaluateJob.work(context, task));
  const { comparisons } = await evaluateJob.reduce(context, partials);
  const { user, system } = process.cpuUsage(before);
  return { people: comparisons[0].people, cpuSeconds: (user + system) / 1e6 };
}

if (import.meta.main) {
  const { values } = parseArgs({ options: { seed: { type: 'string', default: '2' } } });
  console.table([await benchEvaluation(Number(values.seed))]);
}
