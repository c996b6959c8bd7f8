import { expect, test } from 'vitest';
import { corpusOf } from '../../corpus.ts';
import { runSteps } from '../../job.ts';

const tagging = (system, user, resource, ...tags) => tags.map((tag) => ({ system, user, resource, tag }));
const ROWS = [
  ...tagging('a', 'ann', 'r1', 'w', 'x'),
  ...tagging('a', 'bob', 'r1', 'x'),
  ...tagging('a', 'bob', 'r2', 'x'),
  ...tagging('a', 'cat', 'r3', 'x'),
  ...tagging('b', 'ann', 'r1', 'y', 'z'),
  ...tagging('b', 'bob', 'r4', 'x', 'y'),
];
const analyse = async (rows, params = {}) => (await runSteps('analyse', params, corpusOf(rows))).result;

test('statistics, homogeneity, overlap and entropy are as worked by hand', async () => {
  const { systems, aggregated, pairs } = await analyse(ROWS);
  expect(systems[0]).toMatchObject({
    name: 'a',
    users: 3,
    distinctTags: 2,
    assignments: 5,
    resources: 3,
    assignmentsPerUser: 5 / 3,
    resourcesPerUser: 4 / 3,
    tagsPerUser: { mean: 4 / 3 },
    homogeneity: [
      { profiles: 1, tags: 1 },
      { profiles: 3, tags: 1 },
    ],
  });
  expect(aggregated).toMatchObject({ users: 3, distinctTags: 4, assignments: 9, resources: 5 });
  // Ann shares nothing, and has four tags alike. Bob shares x, and has it three times to one y.
  const bobsBits = 0.75 * Math.log2(4 / 3) + 0.25 * 2;
  expect(pairs).toMatchObject([
    {
      systems: ['a', 'b'],
      overlap: { union: { mean: 0.25 }, each: [{ mean: 0.5 }, { mean: 0.25 }] },
      separate: [{ users: 2, entropy: { mean: 0.5 } }, { entropy: { mean: 1 } }],
      aggregated: { entropy: { mean: expect.closeTo((2 + bobsBits) / 2, 9) } },
    },
  ]);
});

test('systems that share nobody get a note in place of a comparison', async () => {
  const apart = ROWS.map((row) => ({ ...row, user: row.system + row.user }));
  expect(await analyse(apart)).toMatchObject({
    pairs: [],
    notes: [expect.stringMatching(/Nobody has tags in both "a" and "b"/)],
  });
});

test('no data, one user and an unknown system get a message', async () => {
  await expect(analyse([])).rejects.toThrow(/nobody has any tags/);
  await expect(analyse(ROWS.filter(({ user }) => user === 'ann'))).rejects.toThrow(/only one person/);
  await expect(analyse(ROWS, { systems: ['c'] })).rejects.toThrow(/no system named "c"/);
});
