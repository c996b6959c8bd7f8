import { type Dictionary, stringAt } from '../../core/strings.ts';
import type { LazyModel } from '../../model/model.ts';
import { byMetric, type Metric, METRIC_NAMES, scoreRanking } from './metrics.ts';
import { type EvaluatedKind, type EvaluateParams, listStrategies } from './params.ts';
import { prepareHoldout, type EvaluationTask } from './protocols.ts';
import { prepareTrial } from './trial.ts';

/** One task's scores for one kind. */
export interface Scores {
  kind: EvaluatedKind;
  keep: number;
  /** The test users who have at least one held-out item. */
  users: number[];
  runs: StrategyRun[];
}

interface StrategyRun {
  strategy: string;
  /** User by metric. */
  values: Float64Array;
  /** The items that were in somebody's top 10. */
  shown: Int32Array;
}

export function getMetric({ values }: StrategyRun, row: number, metric: Metric): number {
  return values[row * METRIC_NAMES.length + METRIC_NAMES.indexOf(metric)];
}

/** Leaves out each of the task's people, asks every strategy for their list, and scores it. */
export async function scoreTask(whole: LazyModel, params: EvaluateParams, task: EvaluationTask): Promise<Scores[]> {
  const holdOut = prepareHoldout(whole, params, task);
  const drafts = [...new Set(params.kinds)].map((kind) => ({
    kind,
    users: [] as number[],
    runs: listStrategies(params, kind).map((strategy) => ({
      strategy,
      values: [] as number[],
      shown: new Set<number>(),
    })),
  }));
  for (const user of task.users) {
    const visible = holdOut(user);
    for (const { kind, users, runs } of drafts) {
      const trial = await prepareTrial(whole, params, kind, user, visible);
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
    runs: runs.map((run) => ({ ...run, values: new Float64Array(run.values), shown: new Int32Array(run.shown) })),
  }));
}

/** Each person's scores as JSON Lines, a line for each kind and `keep`. */
export function formatScoreLines(ids: Dictionary, scores: readonly Scores[]): Buffer {
  const formatScoreLine = ({ kind, keep, users, runs }: Scores, row: number): Buffer => {
    const figures = runs.map(
      (run) => [run.strategy, byMetric((metric) => Number(getMetric(run, row, metric).toFixed(6)))] as const,
    );
    const line = { user: stringAt(ids, users[row]), kind, keep, scores: Object.fromEntries(figures) };
    return Buffer.from(`${JSON.stringify(line)}\n`);
  };
  return Buffer.concat(scores.flatMap((part) => part.users.map((_, row) => formatScoreLine(part, row))));
}
