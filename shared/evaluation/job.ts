import { stringAt } from '../arrays/strings.ts';
import { folksonomyOf, SHOWN } from '../folksonomy/corpus.ts';
import type { Job, JobContext } from '../jobs/job.ts';
import { type Source, sourceOf } from '../model/model.ts';
import { Problem } from '../problem.ts';
import { evaluationCsv, evaluationReport } from '../reports/evaluation.ts';
import { saveReport } from '../reports/files.ts';
import { strategyNamed } from '../strategies/index.ts';
import { tagCountsPart } from '../strategies/paper/counts.ts';
import { BASELINE } from '../strategies/paper/name.ts';
import { readOptions } from '../strategies/paper/options.ts';
import { countRules } from '../strategies/paper/rules.ts';
import { compare, type Scores, valueAt } from './comparison.ts';
import { dataHashOf } from './data-hash.ts';
import { byMetric, METRIC_NAMES, scoreRanking } from './metrics.ts';
import { type EvaluatedKind, type EvaluateParams, optionsFor, strategiesOf } from './params.ts';
import { foreignOf, peopleInBoth } from './people.ts';
import { blindOf, type Task, tasksOf, WARMING } from './protocols.ts';
import type { Comparison, Evaluation } from './result.ts';
import { trialOf } from './trial.ts';
import { isCounted } from './without-user.ts';

/** Section 4 of Abel et al.: which strategy would have served newcomers best? */
export const evaluateJob: Job<EvaluateParams, Task, Scores[], Evaluation> = {
  plan({ corpus, params }) {
    checkStrategies(params);
    return tasksOf(corpus, params);
  },
  work,
  reduce,
};

function checkStrategies(params: EvaluateParams): void {
  const strategies = strategiesOf(params);
  for (const name of strategies) strategyNamed(name, 'strategies');
  const fitted = strategies.find((name) => !isCounted(name));
  if (fitted && params.protocol === 'leave-one-out') {
    const message = `${fitted} is fitted to the data, so one user cannot be subtracted from it. Use the protocol folds.`;
    throw new Problem(400, message, { field: 'protocol' });
  }
  // With no other strategy to take them, all the options must be the paper's.
  readOptions(fitted ? optionsFor(BASELINE, params) : params.options);
}

async function work({ corpus, params, knowledge }: JobContext<EvaluateParams>, task: Task): Promise<Scores[]> {
  const whole = sourceOf(corpus, knowledge);
  const blind = blindOf(whole, params, task);
  const strategies = strategiesOf(params);
  const drafts = [...new Set(params.kinds)].map((kind) => ({
    kind,
    users: [] as number[],
    runs: strategies.map((strategy) => ({ strategy, values: [] as number[], shown: new Set<number>() })),
  }));
  for (const user of task.users) {
    const visible = blind(user);
    for (const { kind, users, runs } of drafts) {
      const trial = await trialOf(whole, params, kind, user, visible);
      if (!trial.relevant.size) continue;
      users.push(user);
      for (const { strategy, values, shown } of runs) {
        const ranking = (await trial.rank(strategy)).map(({ item }) => item);
        const scores = scoreRanking(ranking, trial.relevant);
        values.push(...METRIC_NAMES.map((metric) => scores[metric]));
        for (const item of ranking.slice(0, 10)) shown.add(item);
      }
    }
  }
  return drafts.map(({ kind, users, runs }) => ({
    kind,
    keep: task.keep,
    users,
    runs: runs.map(({ values, shown }) => ({ values: new Float64Array(values), shown: new Int32Array(shown) })),
  }));
}

async function reduce(context: JobContext<EvaluateParams>, partials: Scores[][]): Promise<Evaluation> {
  const { corpus, params, knowledge, save } = context;
  const whole = sourceOf(corpus, knowledge);
  const [strategies, scores] = [strategiesOf(params), partials.flat()];
  const comparisons: Comparison[] = [];
  const notes: string[] = [];
  for (const kind of new Set(params.kinds)) {
    const items = await itemsOf(whole, params.system, kind);
    for (const keep of params.protocol === 'warming' ? WARMING : [0]) {
      const own = scores.filter((part) => part.kind === kind && part.keep === keep);
      if (own.flatMap(({ users }) => users).length >= 2) comparisons.push(compare(strategies, own, items));
      else
        notes.push(`Fewer than two people have ${kind} to find${keep ? ` after their first ${keep} resources` : ''}.`);
    }
  }
  if (!comparisons.length) throw new Problem(422, `Too little data. ${notes[0]}`);

  const from = foreignOf(corpus, params).map(({ name }) => name);
  const { support } = readOptions(optionsFor(BASELINE, params));
  const result: Evaluation = {
    params: { ...params, from, strategies },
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
  await save('scores.jsonl', linesOf(whole, strategies, scores));
  return result;
}

/** What could be recommended in the target. */
async function itemsOf(whole: Source, system: string, kind: EvaluatedKind): Promise<Set<number>> {
  const { state } = folksonomyOf(whole.corpus, system).catalogue;
  if (kind === 'resources') return new Set(state.keys().filter((item) => state[item] === SHOWN));
  const { users } = await whole.part(tagCountsPart, system);
  return new Set(users.keys().filter((tag) => users[tag] > 0));
}

/** Each person's scores, a line for each kind and `keep`. */
function linesOf({ corpus }: Source, strategies: readonly string[], scores: readonly Scores[]): Buffer {
  const lineOf = (part: Scores, row: number): Buffer => {
    const figures = (run: number): object => byMetric((metric) => Number(valueAt(part, run, row, metric).toFixed(6)));
    const line = {
      user: stringAt(corpus.users, part.users[row]),
      kind: part.kind,
      keep: part.keep,
      scores: Object.fromEntries(strategies.map((strategy, run) => [strategy, figures(run)])),
    };
    return Buffer.from(`${JSON.stringify(line)}\n`);
  };
  return Buffer.concat(scores.flatMap((part) => part.users.map((_, row) => lineOf(part, row))));
}
