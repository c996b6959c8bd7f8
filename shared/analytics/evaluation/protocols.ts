import { crc32 } from 'node:zlib';
import { mix } from '../../core/hash.ts';
import { decodeStrings, stringAt, encodeStrings } from '../../core/strings.ts';
import { type Corpus, findFolksonomy } from '../../domain/corpus.ts';
import type { Profile } from '../../domain/personomy.ts';
import { keepRows, extractProfile } from '../../domain/rows.ts';
import { type Model, type LazyModel, createLazyModel } from '../../model/model.ts';
import { Problem } from '../../core/problem.ts';
import { type EvaluateParams, listKeeps, listStrategies } from './params.ts';
import { sortResourcesByTime, listPeopleInBoth, samplePeople } from './people.ts';
import { withoutUser } from './without-user.ts';

/** Limits on one task, which keep it well within Lambda's timeout. */
const TASK = { people: 600, lists: 25_000 };
/** The limit on a job's lists, since the last step holds all their scores in memory. */
const MAX_LISTS = 1_000_000;

/** A set of test users, who each keep their first `keep` resources in the target. */
export interface EvaluationTask {
  keep: number;
  /** Everybody of this fold is left out together. Without it, each person is left out alone. */
  fold?: number;
  users: number[];
}

function assignFold({ users }: Corpus, user: number, folds: number): number {
  return crc32(stringAt(users, user)) % folds;
}

export function planTasks(corpus: Corpus, params: EvaluateParams): EvaluationTask[] {
  const groups = groupPeople(corpus, params);
  const listsEach = [...new Set(params.kinds)].flatMap((kind) => listStrategies(params, kind)).length;
  const lists = groups.reduce((sum, { users }) => sum + users.length * listsEach, 0);
  if (lists > MAX_LISTS) {
    const [asked, most] = [lists, MAX_LISTS].map((count) => count.toLocaleString('en'));
    const message = `This would score ${asked} lists, and the limit is ${most}. Lower sample, or name fewer strategies.`;
    throw new Problem(400, message, { field: 'sample' });
  }
  return groups.flatMap((group) => split(group, Math.min(TASK.people, TASK.lists / listsEach)));
}

/** Groups the test users by the model that scores them: one for each fold and `keep`. */
function groupPeople(corpus: Corpus, params: EvaluateParams): EvaluationTask[] {
  const people = samplePeople(corpus, listPeopleInBoth(corpus, params), params);
  if (params.protocol === 'leave-one-out') return [{ keep: 0, users: people }];
  const target = findFolksonomy(corpus, params.system);
  return listKeeps(params).flatMap((keep) => {
    const scored = people.filter((user) => keep === 0 || sortResourcesByTime(target, user, 0).length > keep);
    const byFold = Map.groupBy(scored, (user) => assignFold(corpus, user, params.folds));
    return Array.from(byFold, ([fold, users]) => ({ keep, fold, users }));
  });
}

function split(task: EvaluationTask, size: number): EvaluationTask[] {
  const count = Math.ceil(task.users.length / size);
  return Array.from({ length: count }, (_, n) => ({ ...task, users: task.users.filter((_, i) => i % count === n) }));
}

/** What a strategy may see of a test user: their profile, and a model built without their held-out activity. */
export type Holdout = (user: number) => { model: Model; profile: Profile };

/** The leave-many-out protocol of Abel et al., section 4.1, for a task's people. */
export function prepareHoldout(whole: LazyModel, params: EvaluateParams, { keep, fold }: EvaluationTask): Holdout {
  const { corpus } = whole;
  if (fold === undefined) {
    const foreign = keepRows(corpus, params.system, () => false);
    return (user) => ({ model: withoutUser(whole, params.system, user), profile: extractProfile(foreign, user) });
  }
  const leftOut = listPeopleInBoth(corpus, params).filter((user) => assignFold(corpus, user, params.folds) === fold);
  const visible = hide(corpus, params, leftOut, keep);
  const model = createLazyModel(visible, () => whole.knowledge());
  return (user) => ({ model, profile: extractProfile(visible, user) });
}

function hide(corpus: Corpus, { system, seed }: EvaluateParams, users: readonly number[], keep: number): Corpus {
  const target = findFolksonomy(corpus, system);
  const first = (user: number): number[] => sortResourcesByTime(target, user, mix(seed, corpus.users.hashes[user]));
  const kept = new Map(users.map((user) => [user, new Set(keep ? first(user).slice(0, keep) : [])]));
  const visible = keepRows(corpus, system, (user, row) => kept.get(user)?.has(target.rows.resource[row]) ?? true);
  const texts = decodeStrings(target.userTexts).map((text, user) => (kept.has(user) ? '' : text));
  findFolksonomy(visible, system).userTexts = encodeStrings(texts);
  return visible;
}
