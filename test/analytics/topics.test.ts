import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../shared/core/hash.ts';
import { pack, unpack } from '../../shared/core/pack.ts';
import { estimateMean, computeMean } from '../../shared/core/statistics.ts';
import { ImpactTally } from '../../shared/analytics/topics/impact.ts';
import { loadSteps } from '../../shared/services/jobs/load-steps.ts';
import { topicsParams } from '../../shared/analytics/topics/params.ts';
import { corpusOf } from '../corpus.ts';
import { knowledge } from '../recommend/content/ranker.ts';

const FILMS = [
  ['jazz', 9, 10],
  ['ballet', 7, 10],
  ['opera', 8, 1],
  ['tennis', 2, 10],
  ['nothing known', 1, 10],
].map(([text, score, votes]) => ({ system: 'films', id: text, text, score, votes }));
const TAGS = Object.entries({ a: 'tennis', b: 'rugby', c: 'physics', d: 'jazz' });
const BLOG = TAGS.map(([user, tag]) => ({ system: '<b>log', user, resource: 'post', tag }));

async function run(params = {}, corpus = corpusOf(BLOG, FILMS)) {
  const files = {};
  const context = {
    corpus,
    params: topicsParams.parse(params),
    knowledge: async () => knowledge,
    save: async (name, body) => void (files[name] = body),
  };
  const topicsJob = await loadSteps('topics');
  const tasks = await topicsJob.plan(context);
  const partials = await Promise.all(tasks.map(async (task) => unpack(pack(await topicsJob.work(context, task)))));
  return { ...(await topicsJob.reduce(context, partials)), files };
}

const near = (values) => values.map((value) => expect.closeTo(value, 5));
const withOmegas = (values) => near(values).map((omega) => ({ omega }));

test('coverage is scaled by the largest topic, and varies about the mean of the systems', async () => {
  const { populations, overall } = await run();
  expect(populations).toEqual([
    { system: '<b>log', of: 'users', size: 4, entities: 4 },
    { system: 'films', of: 'resources', size: 5, entities: 4 },
  ]);
  expect(overall.topics).toEqual(['Culture', 'Sport', 'Science']);
  expect(overall.figures).toMatchObject([
    { fingerprints: 4, coverage: near([1 / 2, 1, 1 / 2]), variation: near([-1 / 4, 1 / 3, 1 / 4]) },
    { fingerprints: 4, coverage: near([1, 1 / 3, 0]), variation: near([1 / 4, -1 / 3, -1 / 4]) },
  ]);
});

test('impact is equation 3 over the resources that have fingerprints and enough votes', async () => {
  const all = (await run()).overall.figures[1].impact;
  expect(all).toMatchObject({ outcomes: 4, meanOutcome: 6.5, topics: withOmegas([4.5, -4.5, 0]) });
  expect(all.topics.map(({ share }) => share)).toEqual(near([0.5, -0.5, 0]));
  expect((await run({ minVotes: 10 })).overall.figures[1].impact.topics).toMatchObject(withOmegas([4, -4, 0]));
});

test('a topic is broken down into its subcategories', async () => {
  const { breakdown } = await run({ systems: ['films'] });
  expect(breakdown).toMatchObject({
    within: 'Culture',
    topics: ['Music', 'Dance'],
    figures: [{ coverage: near([1, 0.5]), impact: { topics: withOmegas([1, -1]) } }],
  });
});

test("users' outcomes are capped, and those of strangers are counted but not named", async () => {
  const outcomes = Object.entries({ a: 10, b: 20, c: 60, d: 1e6, stranger: 5 }).map(([user, value]) => ({
    user,
    value,
  }));
  const result = await run({ outcomes, maxValue: 10_000 });
  expect(result.overall.figures[0].impact).toMatchObject({ outcomes: 3, topics: withOmegas([0, -30, 30]) });
  expect(result.notes).toEqual([expect.stringContaining('1 of the 5')]);
  expect(JSON.stringify(result)).not.toContain('stranger');
});

test('the report draws every figure, and names stay text', async () => {
  const { files } = await run();
  expect(files['report.html'].match(/<h3>/g)).toHaveLength(6);
  expect(files['report.html']).not.toMatch(/<b>|NaN/);
  expect(files['report.csv'].trim().split('\n')).toHaveLength(1 + 2 * (3 + 2));
});

test.each([
  [{ systems: ['nope'] }, 'no system named "nope"'],
  [{ within: 'Nope' }, 'no topic named "Nope"'],
  [{ outcomes: [{ user: 'z', value: 1 }] }, 'None of the outcomes'],
  [{ outcomes: [1, 2].map((value) => ({ user: 'a', value })) }, 'Outcome 2'],
])('refuses %o', (params, message) => expect(run(params)).rejects.toThrow(message));

test('an app without content is told so', () => expect(run({}, corpusOf([]))).rejects.toThrow('finds no entity'));

function impactOf(members) {
  const tally = new ImpactTally(members[0][0].length);
  for (const [fingerprint, outcome] of members) tally.add(fingerprint, outcome);
  return tally.impact();
}

test('the running sums give the interval of the centred products, however large the outcomes', async () => {
  const holds = (seed, size, offset) => {
    const random = seededRandom(seed);
    const members = Array.from({ length: size }, () => [[random()], Math.floor(1e6 * random())]);
    const [weights, outcomes] = [members.map(([[weight]]) => weight), members.map(([, outcome]) => outcome)];
    const { mean, high } = estimateMean(
      weights.map((w, m) => (w - computeMean(weights)) * (outcomes[m] - computeMean(outcomes))),
    );
    const [{ omega, margin }] = impactOf(members.map(([theta, outcome]) => [theta, outcome + offset])).topics;
    expect([omega / size / mean, (margin * Math.abs(mean)) / (high - mean)]).toEqual(near([1, 1]));
  };
  await fc.assert(fc.property(fc.nat(), fc.integer({ min: 3, max: 30 }), fc.constantFrom(0, 1e14), holds), { seed: 1 });
});

test.each([
  ['too few members', [0.1, 0.9], [1, 2]],
  ['equal outcomes', [0.1, 0.5, 0.9], [0.7, 0.7, 0.7]],
  ['equal fingerprints', [0.3, 0.3, 0.3], [0.1, 2.2, 7.7]],
])('there is no impact with %s', (_, weights, outcomes) => {
  expect(impactOf(weights.map((weight, m) => [[weight, 1 - weight], outcomes[m]]))).toBeUndefined();
});

test('by chance, one interval in twenty leaves out zero, and one report in twenty has a significant topic', () => {
  const random = seededRandom(1);
  const member = () => [Array.from({ length: 10 }, random), random() ** 3];
  const reports = Array.from({ length: 400 }, () => impactOf(Array.from({ length: 100 }, member)).topics);
  const shareOf = (list, holds) => list.filter(holds).length / list.length;
  expect(shareOf(reports.flat(), ({ share, margin }) => Math.abs(share) > margin)).toBeCloseTo(0.05, 1.5);
  expect(shareOf(reports, (topics) => topics.some(({ significant }) => significant))).toBeLessThan(0.08);
});

test('a private system has figures only when five people are behind them', async () => {
  const countFigures = async (rows) => (await run({}, corpusOf(rows, FILMS, ['<b>log']))).overall.figures.length;
  expect([await countFigures(BLOG), await countFigures([...BLOG, { ...BLOG[0], user: 'e' }])]).toEqual([1, 2]);
});
