import { expect, test } from 'vitest';
import { plan, reduce, work } from '../../../shared/analytics/evaluation/run.ts';
import { scoreRanking } from '../../../shared/analytics/evaluation/metrics.ts';
import { evaluateParams } from '../../../shared/analytics/evaluation/params.ts';
import { corpusOf } from '../../corpus.ts';
import { runSteps } from '../../job.ts';

const row = (system, user, resource, tag) => ({ system, user, resource, tag });
const ROWS = [
  ...[
    ['ann', 'jazz'],
    ['bob', 'jazz'],
    ['cat', 'rock'],
  ].map(([user, tag]) => row('feed', user, 'p', tag)),
  ...[
    ['ann', 'jazz'],
    ['bob', 'jazz'],
    ['cat', 'folk'],
    ['dan', 'rock'],
  ].map(([user, tag]) => row('site', user, `${tag} album`, tag)),
];

const evaluate = (settings, rows = ROWS, privateSystems = []) => {
  const params = { system: 'site', protocol: 'leave-one-out', strategies: ['foreign:tf@foreign'], ...settings };
  return runSteps('evaluate', evaluateParams.parse(params), corpusOf(rows, [], privateSystems));
};

test('scores from code with other features are refused, not mixed in', async () => {
  const params = evaluateParams.parse({ system: 'site', strategies: ['popular'] });
  const context = { params, corpus: corpusOf(ROWS) };
  const partial = await work(context, plan(context)[0]);
  const other = { ...partial, manifest: { ...partial.manifest, features: {} } };
  for (const earlier of [other, partial.scores]) {
    await expect(reduce(context, [earlier, partial])).rejects.toThrow('An upgrade changed the strategies');
  }
});

test('metrics divide by k, also for a short list', () => {
  expect(scoreRanking(['x', 'a', 'y', 'b'], new Set(['a', 'b', 'c']))).toEqual({
    mrr: 1 / 2,
    s1: 0,
    s10: 1,
    p5: 2 / 5,
    p10: 2 / 10,
    p20: 2 / 20,
    ndcg10: expect.closeTo((1 / Math.log2(3) + 1 / Math.log2(5)) / (1 + 1 / Math.log2(3) + 1 / 2), 9),
    recall: 2 / 3,
  });
});

test("a result has the figures, the rules and its parameters, and people's scores go in a file", async () => {
  const { result, files } = await evaluate({ kinds: ['resources'] });
  expect(result).toMatchObject({
    params: { from: ['feed'], strategies: ['crowd:tf@crowd', 'foreign:tf@foreign'] },
    peopleInBoth: 3,
    rules: [{ system: 'feed', support: 0.1, count: 2 }],
    comparisons: [{ kind: 'resources', people: 3 }],
  });
  // Ann and Bob find each other's album. Cat is shown Dan's, and nobody is shown hers.
  expect(result.comparisons[0].strategies[1]).toMatchObject({ coverage: 2 / 3, metrics: { mrr: { mean: 2 / 3 } } });
  const lines = files.get('scores.jsonl').trim().split('\n').map(JSON.parse);
  expect(lines.map(({ user, scores }) => [user, scores['foreign:tf@foreign'].s1])).toEqual([
    ['ann', 1],
    ['bob', 1],
    ['cat', 0],
  ]);
  for (const name of ['result.json', 'report.csv', 'report.html']) expect(files.get(name)).not.toMatch(/\b(ann|bob)\b/);
});

test('the hash follows the data, not its order', async () => {
  const hashOf = async (rows) => (await evaluate({}, rows)).result.dataHash;
  expect(await hashOf(ROWS.toReversed())).toBe(await hashOf(ROWS));
  expect(await hashOf([...ROWS, row('site', 'dan', 'rock album', 'loud')])).not.toBe(await hashOf(ROWS));
});

test('a sample scores only that many people', async () => {
  expect((await evaluate({ sample: 2 })).result).toMatchObject({
    peopleInBoth: 3,
    comparisons: [{ people: 2 }, { people: 2 }],
  });
});

test('points of the warming curve that nobody reaches are left out, with a note', async () => {
  const { result } = await evaluate({ protocol: 'warming', kinds: ['resources'] });
  expect(result.comparisons.map(({ keep }) => keep)).toEqual([0]);
  expect(result.notes.join()).toContain('once they keep 20');
});

test.each([
  [
    'nobody in both',
    {},
    ROWS.map((r) => ({ ...r, user: r.system + r.user })),
    /nobody is active in both "site" and another/,
  ],
  ['one user', {}, ROWS.filter(({ user }) => user === 'ann'), /only one person/],
  ['no tags to find', { kinds: ['tags'] }, ROWS.map((r) => ({ ...r, tag: '' })), /Too little data.*tags/],
  ['an unknown target', { system: 'sight' }, ROWS, /no system named "sight"/],
  ['an unknown foreign system', { from: ['fed'] }, ROWS, /no system named "fed"/],
  ['the target as a foreign system', { from: ['site'] }, ROWS, /must not name the target/],
  ['an unknown strategy', { strategies: ['best'] }, ROWS, /no strategy "best"/],
  ['a fitted strategy, one user at a time', { strategies: ['auto'] }, ROWS, /Use the protocol folds/],
  ['an unknown option', { protocol: 'folds', strategies: ['auto'], options: { suport: 1 } }, ROWS, /options.suport/],
])('%s gets a message', async (_, settings, rows, message) => {
  await expect(evaluate(settings, rows)).rejects.toMatchObject({
    name: 'Problem',
    message: expect.stringMatching(message),
  });
});

test('a private system is never a target', async () => {
  await expect(evaluate({}, ROWS, ['site'])).rejects.toThrow(/private/);
});

test('text is scored for resources alone, with its own options', async () => {
  const settings = { protocol: 'folds', strategies: ['text'] };
  const { result } = await evaluate({ ...settings, options: { support: 0.5, maxQueryTerms: 5 } });
  const named = result.comparisons.map(({ strategies }) => strategies.map(({ strategy }) => strategy));
  expect(named).toEqual([['crowd:tf@crowd', 'text'], ['crowd:tf@crowd']]);
  await expect(evaluate({ ...settings, options: { maxQueryTerms: -1 } })).rejects.toThrow(/maxQueryTerms/);
});

test('tasks shrink as strategies are added, and a job with too many lists is refused', () => {
  const users = Array.from({ length: 6000 }, (_, i) => `u${i}`);
  const corpus = corpusOf(users.flatMap((user) => ['feed', 'site'].map((system) => row(system, user, 'r', 'jazz'))));
  const origins = ['own', 'crowd', 'foreign', 'all'];
  const strategies = ['', '+similar', '+rules'].flatMap((enrichment) =>
    origins.flatMap((a) => origins.flatMap((b) => ['tf', 'tfidf'].map((scheme) => `${a}:${scheme}@${b}${enrichment}`))),
  );
  const sizesOf = (settings) => {
    const params = evaluateParams.parse({ system: 'site', protocol: 'leave-one-out', ...settings });
    return plan({ corpus, params }).map((task) => task.users.length);
  };
  expect(sizesOf({ strategies: ['popular'], sample: 1200 })).toEqual([600, 600]);
  expect(sizesOf({ strategies, sample: 200 })).toEqual([100, 100]);
  expect(() => sizesOf({ strategies, sample: 6000 })).toThrow('1,104,000 lists');
});
