import { expect, test } from 'vitest';
import { seededRandom } from '../../shared/arrays/hash.ts';
import { pack, unpack } from '../../shared/arrays/pack.ts';
import { topicsJob } from '../../shared/topics/job.ts';
import { impactOf } from '../../shared/topics/measures.ts';
import { topicsParameters } from '../../shared/topics/parameters.ts';
import { isClear } from '../../shared/topics/result.ts';
import { corpusOf } from '../corpus.ts';
import { knowledge } from '../strategies/content/ranker.ts';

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
    params: topicsParameters.parse({ type: 'topics', ...params }),
    knowledge: async () => knowledge,
    save: async (name, body) => void (files[name] = body),
  };
  const tasks = await topicsJob.plan(context);
  const partials = await Promise.all(tasks.map(async (task) => unpack(pack(await topicsJob.work(context, task)))));
  return { ...(await topicsJob.reduce(context, partials)), files };
}

const near = (values) => values.map((value) => expect.closeTo(value, 5));

test('coverage is scaled by the largest topic, and varies about the mean of the systems', async () => {
  const { populations, overall } = await run();
  expect(populations).toEqual([
    { system: '<b>log', of: 'users', size: 4 },
    { system: 'films', of: 'resources', size: 5 },
  ]);
  expect(overall.topics).toEqual(['Culture', 'Sport', 'Science']);
  expect(overall.figures).toMatchObject([
    { fingerprints: 4, coverage: near([1 / 2, 1, 1 / 2]), variation: near([-1 / 4, 1 / 3, 1 / 4]) },
    { fingerprints: 4, coverage: near([1, 1 / 3, 0]), variation: near([1 / 4, -1 / 3, -1 / 4]) },
  ]);
});

test('impact is equation 3 over the resources that have fingerprints and enough votes', async () => {
  const all = (await run()).overall.figures[1].impact;
  expect(all).toMatchObject({ outcomes: 4, meanOutcome: 6.5, omega: near([4.5, -4.5, 0]) });
  expect(all.shares.map(({ mean }) => mean)).toEqual(near([0.5, -0.5, 0]));
  expect((await run({ minVotes: 10 })).overall.figures[1].impact.omega).toEqual(near([4, -4, 0]));
});

test('a topic is broken down into its subcategories', async () => {
  const { breakdown } = await run({ systems: ['films'] });
  expect(breakdown).toMatchObject({
    within: 'Culture',
    topics: ['Music', 'Dance'],
    figures: [{ coverage: near([1, 0.5]), impact: { omega: near([1, -1]) } }],
  });
});

test("users' outcomes are capped, and those of strangers are counted but not named", async () => {
  const outcomes = Object.entries({ a: 10, b: 20, c: 60, d: 1e6, stranger: 5 }).map(([user, value]) => ({
    user,
    value,
  }));
  const result = await run({ outcomes, maxValue: 10_000 });
  expect(result.overall.figures[0].impact).toMatchObject({ outcomes: 3, omega: near([0, -30, 30]) });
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

test('about one interval in twenty leaves out zero when outcomes are chance', () => {
  const random = seededRandom(1);
  const draw = () => Array.from({ length: 200 }, () => random() ** 3);
  const trials = Array.from({ length: 1000 }, () =>
    impactOf(
      draw().map((weight) => [weight, 1 - weight]),
      draw(),
    ),
  );
  const clear = trials.filter(({ shares }) => isClear(shares[0])).length;
  expect(clear).toBeGreaterThan(30);
  expect(clear).toBeLessThan(80);
});
