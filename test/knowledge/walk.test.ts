import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { WALKS } from '../../shared/contract/choices.ts';
import { built, toPairs, computeTopics } from './wiki.ts';

const near = (weights) => {
  const total = Object.values<number>(weights).reduce((a, b) => a + b);
  return Object.fromEntries(Object.entries<number>(weights).map(([topic, w]) => [topic, expect.closeTo(w / total, 6)]));
};

describe('worked by hand', async () => {
  // Science → Physics → Acoustics is matched by Arts → Music → Acoustics. Physics → Music stays at depth 2, and
  // Acoustics → Science closes a cycle.
  const { knowledge } = await built(
    {
      categories: toPairs({
        Physics: 'Science',
        Biology: 'Science',
        Music: 'Arts|Physics',
        Acoustics: 'Physics|Music',
        Science: 'Acoustics',
      }),
      articles: toPairs({
        Atom: 'Physics',
        Cell: 'Biology',
        Violin: 'Music',
        Echo: 'Acoustics|Physics',
        Theory: 'Science',
      }),
    },
    { topics: { Science: ['Science'], Arts: ['Arts'] } },
  );
  // P(Arts) is 2/5. P(Science) is 1 under walk B, and 4/5 under walk A.
  test.each([
    ['violin', 'A', { Science: 0, Arts: 1 }],
    ['violin', 'B', { Science: 1 / 3, Arts: 5 / 2 / 2 }],
    ['echo', 'A', { Science: (5 / 4) * (1 / 3 + 1 / 2), Arts: 5 / 2 / 3 }],
    ['echo', 'B', { Science: 1 / 3 + 1 / 2, Arts: 5 / 2 / 3 }],
    ['theory', 'B', { Science: 1, Arts: 0 }],
    ['violin, atom, violin', 'B', { Science: 2 / 3 + 1 / 2, Arts: 5 / 2 }],
  ])('%s under walk %s', (text, walk, weights) => {
    expect(computeTopics(knowledge, { text }, { walk })).toEqual(near(weights));
  });

  test('walk B is the default', () => {
    expect(computeTopics(knowledge, { text: 'violin' })).toEqual(near({ Science: 1 / 3, Arts: 5 / 4 }));
  });

  test("a breakdown has a topic's subcategories as its topics", () => {
    const weights = near({ Physics: 5 / 3 + 5 / 3 / 2, Biology: 5 });
    expect(computeTopics(knowledge, { text: 'atom, cell, violin' }, { within: 'science' })).toEqual(weights);
    expect(computeTopics(knowledge, { text: 'cell' }, { within: 'Arts' })).toBeNull();
    expect(() => computeTopics(knowledge, { text: 'cell' }, { within: 'Law' })).toThrow('Its topics are Science, Arts');
  });

  test('there is no fingerprint without an entity', () => {
    expect(computeTopics(knowledge, { text: 'nothing known here', tags: ['or', 'here'] })).toBeNull();
  });
});

/** The number of categories on the shortest of all the paths from `roots` that use only `links`. */
function shortest(links, roots, goal) {
  const lengths = (path) =>
    path.at(-1) === goal
      ? [path.length]
      : links
          .filter(([child, parent]) => parent === path.at(-1) && !path.includes(child))
          .flatMap(([child]) => lengths([...path, child]));
  return Math.min(...roots.flatMap((root) => lengths([root])));
}

test('on any graph, cycles included, a fingerprint is what trying every path gives', async () => {
  const TITLES = ['Alpha', 'Bravo', 'Charlie', 'Delta', 'Echo'];
  const category = fc.constantFrom(...'PQRSTUVW'.split(''));
  const property = fc.asyncProperty(
    fc.array(fc.tuple(category, category), { maxLength: 18, size: 'max' }),
    fc.uniqueArray(fc.tuple(fc.constantFrom(...TITLES), category), { selector: String, size: 'max', maxLength: 8 }),
    fc.subarray(TITLES),
    fc.constantFrom(...WALKS),
    async (categories, filed, mentioned, walk) => {
      const topics = { First: ['P'], Second: ['Q', 'R'] };
      const articles = [...filed, ['Zulu', 'P']];
      const depth = (name) => shortest(categories, ['P', 'Q', 'R'], name);
      const allowed = categories.filter(
        ([child, parent]) => depth(child) > depth(parent) || (walk === 'B' && depth(child) === depth(parent)),
      );
      const countTitles = (rows) => new Set(rows.map(([title]) => title)).size;
      const weights = Object.entries(topics).map(([topic, roots]) => {
        const reached = articles.filter(([, name]) => shortest(allowed, roots, name) < Infinity);
        const share = countTitles(reached) / countTitles(articles);
        const terms = reached.filter(([title]) => mentioned.includes(title));
        return [topic, terms.reduce((sum, [, name]) => sum + 1 / share / shortest(allowed, roots, name), 0)];
      });
      const { knowledge } = await built({ categories, articles }, { topics });
      const expected = weights.some(([, weight]) => weight) ? near(Object.fromEntries(weights)) : null;
      expect(computeTopics(knowledge, { tags: mentioned }, { walk })).toEqual(expected);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
