import { folksonomyOf, SHOWN } from '../folksonomy/corpus.ts';
import type { Job, JobContext } from '../jobs/job.ts';
import { type Source, sourceOf } from '../model/model.ts';
import { Problem } from '../problem.ts';
import { evaluationCsv, evaluationReport } from '../reports/evaluation.ts';
import { saveReport } from '../reports/files.ts';
import { tagCountsPart } from '../strategies/paper/counts.ts';
import { BASELINE } from '../strategies/paper/name.ts';
import { readOptions } from '../strategies/paper/options.ts';
import { countRules } from '../strategies/paper/rules.ts';
import { checkEvaluation } from './check.ts';
import { compare } from './comparison.ts';
import { dataHashOf } from './data-hash.ts';
import { type EvaluatedKind, type EvaluateParams, keepsOf, optionsFor, strategiesOf } from './params.ts';
import { foreignOf, peopleInBoth } from './people.ts';
import { type Task, tasksOf } from './protocols.ts';
import type { Comparison, Evaluation } from './result.ts';
import { linesOf, type Scores, scoreTask } from './scores.ts';

/** Section 4 of Abel et al.: which strategy would have served newcomers best? */
export const evaluateJob: Job<EvaluateParams, Task, Scores[], Evaluation> = {
  plan({ corpus, params }) {
    checkEvaluation(params, corpus.folksonomies);
    return tasksOf(corpus, params);
  },
  work: ({ corpus, knowledge, params }, task) => scoreTask(sourceOf(corpus, knowledge), params, task),
  reduce,
};

async function reduce(context: JobContext<EvaluateParams>, partials: Scores[][]): Promise<Evaluation> {
  const { corpus, params, knowledge, save } = context;
  const whole = sourceOf(corpus, knowledge);
  const scores = partials.flat();
  const comparisons: Comparison[] = [];
  const notes: string[] = [];
  for (const kind of new Set(params.kinds)) {
    const items = await itemsOf(whole, params.system, kind);
    for (const keep of keepsOf(params)) {
      const own = scores.filter((part) => part.kind === kind && part.keep === keep);
      if (own.flatMap(({ users }) => users).length >= 2) comparisons.push(compare(own, items));
      else notes.push(`Fewer than two people have ${kind} to find${keep ? ` once they keep ${keep}` : ''}.`);
    }
  }
  if (!comparisons.length) throw new Problem(422, `Too little data. ${notes[0]}`);

  const from = foreignOf(corpus, params).map(({ name }) => name);
  const { support } = readOptions(optionsFor(BASELINE, params));
  const result: Evaluation = {
    params: { ...params, from, strategies: strategiesOf(params) },
    dataHash: dataHashOf(corpus),
    peopleInBoth: peopleInBoth(corpus, params).length,
    baseline: BASELINE,
    rules: await Promise.all(
      from.map(async (system) => ({ system, support, count: await countRules(whole, system, params.system, support) })),
    ),
    comparisons,
    notes,
  };
  await saveReport(save, evaluationReport(result), evaluationCsv(result));
  await save('result.json', JSON.stringify(result));
  await save('scores.jsonl', linesOf(corpus.users, scores));
  return result;
}

/** What could be recommended in the target. */
async function itemsOf(whole: Source, system: string, kind: EvaluatedKind): Promise<Set<number>> {
  const { state } = folksonomyOf(whole.corpus, system).catalogue;
  if (kind === 'resources') return new Set(state.keys().filter((item) => state[item] === SHOWN));
  const { users } = await whole.part(tagCountsPart, system);
  return new Set(users.keys().filter((tag) => users[tag] > 0));
}
