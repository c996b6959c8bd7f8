import { findFolksonomy, SHOWN } from '../../domain/corpus.ts';
import type { JobContext } from '../steps.ts';
import { isSameManifest, type Manifest } from '../../model/manifest.ts';
import { MANIFEST } from '../../recommend/artifacts.ts';
import { type LazyModel, createLazyModel } from '../../model/model.ts';
import { Problem } from '../../core/problem.ts';
import { evaluationCsv } from './report.ts';
import { formatCsv } from '../../reporting/csv.ts';
import { tagCountsArtifact } from '../../recommend/strategies/paper/counts.ts';
import { BASELINE } from '../../recommend/strategies/paper/name.ts';
import { readOptions } from '../../recommend/strategies/paper/options.ts';
import { countRules } from '../../recommend/strategies/paper/rules.ts';
import { checkEvaluation } from './check.ts';
import { compare } from './comparison.ts';
import { hashCorpus } from '../data-hash.ts';
import { type EvaluatedKind, type EvaluateParams, listKeeps, optionsFor, listStrategies } from './params.ts';
import { listForeignSystems, listPeopleInBoth } from './people.ts';
import { type EvaluationTask, planTasks } from './protocols.ts';
import type { Comparison, Evaluation } from './result.ts';
import { formatScoreLines, type Scores, scoreTask } from './scores.ts';

export function plan({ corpus, params }: JobContext<EvaluateParams>): EvaluationTask[] {
  checkEvaluation(params, corpus.folksonomies);
  return planTasks(corpus, params);
}

interface TaskScores {
  scores: Scores[];
  /** Of the code that scored them. Format 1 has none. */
  manifest?: Manifest;
}

export async function work(
  { corpus, knowledge, params }: JobContext<EvaluateParams>,
  task: EvaluationTask,
): Promise<TaskScores> {
  return { scores: await scoreTask(createLazyModel(corpus, knowledge), params, task), manifest: MANIFEST };
}

export async function reduce(context: JobContext<EvaluateParams>, partials: TaskScores[]): Promise<Evaluation> {
  if (!partials.every(({ manifest }) => manifest && isSameManifest(manifest, MANIFEST))) {
    throw new Problem(409, 'An upgrade changed the strategies during this evaluation. Start it again.');
  }
  const { corpus, params, knowledge, save } = context;
  const whole = createLazyModel(corpus, knowledge);
  const scores = partials.flatMap((partial) => partial.scores);
  const comparisons: Comparison[] = [];
  const notes: string[] = [];
  for (const kind of new Set(params.kinds)) {
    const items = await listItems(whole, params.system, kind);
    for (const keep of listKeeps(params)) {
      const own = scores.filter((part) => part.kind === kind && part.keep === keep);
      if (own.flatMap(({ users }) => users).length >= 2) comparisons.push(compare(own, items));
      else notes.push(`Fewer than two people have ${kind} to find${keep ? ` once they keep ${keep}` : ''}.`);
    }
  }
  if (!comparisons.length) throw new Problem(422, `Too little data. ${notes[0]}`);

  const from = listForeignSystems(corpus, params).map(({ name }) => name);
  const { support } = readOptions(optionsFor(BASELINE, params));
  const result: Evaluation = {
    params: { ...params, from, strategies: listStrategies(params) },
    dataHash: hashCorpus(corpus),
    peopleInBoth: listPeopleInBoth(corpus, params).length,
    baseline: BASELINE,
    rules: await Promise.all(
      from.map(async (system) => ({ system, support, count: await countRules(whole, system, params.system, support) })),
    ),
    comparisons,
    notes,
  };
  await save('report.csv', formatCsv(evaluationCsv(result)));
  await save('result.json', JSON.stringify(result));
  await save('scores.jsonl', formatScoreLines(corpus.users, scores));
  return result;
}

/** What could be recommended in the target. */
async function listItems(whole: LazyModel, system: string, kind: EvaluatedKind): Promise<Set<number>> {
  const { state } = findFolksonomy(whole.corpus, system).catalogue;
  if (kind === 'resources') return new Set(state.keys().filter((item) => state[item] === SHOWN));
  const { users } = await whole.artifact(tagCountsArtifact, system);
  return new Set(users.keys().filter((tag) => users[tag] > 0));
}
