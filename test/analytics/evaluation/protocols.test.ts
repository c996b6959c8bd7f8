import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { FOREIGN, generate, TARGET } from '../../../bench/generate.ts';
import { find } from '../../../shared/core/strings.ts';
import { evaluateParams } from '../../../shared/analytics/evaluation/params.ts';
import { prepareHoldout, planTasks } from '../../../shared/analytics/evaluation/protocols.ts';
import { prepareTrial } from '../../../shared/analytics/evaluation/trial.ts';
import { createLazyModel } from '../../../shared/model/model.ts';
import { PAPER_STRATEGIES } from '../../../shared/recommend/strategies/paper/name.ts';
import { corpusOf } from '../../corpus.ts';
import { knowledge } from '../../recommend/content/ranker.ts';

const STRATEGIES = ['popular', ...PAPER_STRATEGIES, 'own:tf@own', 'all:tfidf@all+rules'];
const TAGS = Array.from({ length: 40 }, (_, i) => `tag${i.toString(3)}`);
const CATALOGUE = [{ system: 'site', id: 'r0', tags: TAGS.slice(0, 2) }];

const activity = (system, users, minLength) =>
  fc.uniqueArray(
    fc.record({
      system: fc.constant(system),
      user: fc.constantFrom(...users),
      resource: fc.nat(12).map((n) => `r${n}`),
      tag: fc.oneof(fc.constantFrom('', ...TAGS.slice(0, 5)), fc.constantFrom(...TAGS)),
    }),
    { selector: (row) => JSON.stringify(row), minLength, maxLength: 5 * minLength, size: 'max' },
  );

/** Ann's foreign activity, and everybody else's. Bob is in both systems. */
const others = fc
  .tuple(
    activity('feed', ['ann'], 2),
    activity('feed', ['bob'], 1),
    activity('site', ['bob'], 1),
    activity('feed', ['cat', 'dan', 'eve'], 5),
    activity('site', ['cat', 'dan', 'fay'], 15),
  )
  .map((lists) => lists.flat());
const hers = activity('site', ['ann'], 3);

async function rankingsOf(rows, settings, taskOf = (tasks, user) => tasks.find(({ users }) => users.includes(user))) {
  const corpus = corpusOf(rows, CATALOGUE);
  const params = evaluateParams.parse({ system: 'site', options: { support: 0.3 }, ...settings });
  const [whole, user] = [createLazyModel(corpus, async () => knowledge), find(corpus.users, 'ann')];
  const visible = prepareHoldout(whole, params, taskOf(planTasks(corpus, params), user))(user);
  const rankings = {};
  for (const kind of params.kinds) {
    const trial = await prepareTrial(whole, params, kind, user, visible);
    for (const strategy of params.strategies ?? STRATEGIES) {
      rankings[`${kind} ${strategy}`] = (await trial.rank(strategy)).map(({ id, score }) => [id, score]);
    }
  }
  return rankings;
}

test.each(['leave-one-out', 'folds'])(
  'in %s, what a left-out user did in the target never changes their ranking',
  async (protocol) => {
    const property = fc.asyncProperty(others, hers, hers, async (rest, one, another) => {
      const rankings = await rankingsOf([...rest, ...one], { protocol });
      expect(await rankingsOf([...rest, ...another], { protocol })).toEqual(rankings);
      expect(rankings['resources popular']).not.toEqual([]);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  },
);

test('subtracting a user ranks as building the model without them does', async () => {
  const property = fc.asyncProperty(others, hers, async (rest, own) => {
    // Of 20 folds, Ann's holds nobody else.
    const rebuilt = await rankingsOf([...rest, ...own], { protocol: 'folds', folds: 20 });
    expect(await rankingsOf([...rest, ...own], { protocol: 'leave-one-out' })).toEqual(rebuilt);
  });
  await fc.assert(property, { seed: 2, numRuns: 40 });
});

test('on the warming curve a user keeps their earliest resources, and nothing of the later ones', async () => {
  const row = (system, user, resource, tag, time = 0) => ({ system, user, resource, tag, time });
  const rows = [
    ...['ann', 'bob'].map((user) => row('feed', user, 'p', 'other')),
    ...['early', 'late', 'unseen'].map((resource) => row('site', 'bob', resource, 'jazz')),
    row('site', 'fay', 'early', 'jazz'),
    row('site', 'fay', 'late', 'jazz'),
    row('site', 'fay', 'unseen', 'rock'),
    row('site', 'ann', 'late', 'rock', 2000),
    row('site', 'ann', 'early', 'jazz', 1000),
  ];
  const keepingOne = (tasks, user) => tasks.find(({ keep, users }) => keep === 1 && users.includes(user));
  const rankings = await rankingsOf(rows, { protocol: 'warming', folds: 20 }, keepingOne);
  expect(rankings['resources own:tf@own']).toEqual([
    ['late', 1],
    ['unseen', expect.closeTo(Math.SQRT1_2)],
  ]);
  expect(rankings['tags own:tf@own']).toEqual([]);
});

test('nor does it change what a fitted strategy ranks for them', async () => {
  const people = [...generate({ assignments: 2500, users: 90, resources: 600, inBoth: 1 }).people()];
  const systems = { [FOREIGN]: 'feed', [TARGET]: 'site' };
  const rowsOf = ({ activity }, user) => activity.map((fact) => ({ ...fact, system: systems[fact.system], user }));
  const [first, second, ...rest] = people.toSorted((a, b) => b.activity.length - a.activity.length);
  const shared = [
    ...rest.flatMap((person) => rowsOf(person, person.id)),
    ...rowsOf(first, 'ann').filter(({ system }) => system === 'feed'),
  ];
  const rankingsWith = (person) => {
    const own = rowsOf(person, 'ann').filter(({ system }) => system === 'site');
    return rankingsOf([...shared, ...own], { strategies: ['auto'] });
  };
  const rankings = await rankingsWith(first);
  expect(rankings['resources auto'].length).toBeGreaterThan(10);
  expect(await rankingsWith(second)).toEqual(rankings);
});
