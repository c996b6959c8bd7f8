import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { pack } from '../../shared/core/pack.ts';
import { find } from '../../shared/core/strings.ts';
import { assemble } from '../../shared/domain/assemble.ts';
import { computeEntropy } from '../../shared/domain/personomy.ts';
import { extractProfile } from '../../shared/domain/rows.ts';
import { ShardBuilder } from '../../shared/domain/shard.ts';
import { normaliseTag } from '../../shared/core/tag.ts';

const fact = fc.record({
  system: fc.constantFrom('a', 'b'),
  resource: fc.constantFrom('1', '01', '__proto__'),
  tag: fc.constantFrom('', 'x', 'y', '🎷'),
  verb: fc.constantFrom('add', 'remove'),
  time: fc.nat(3),
});
const activity = fc.uniqueArray(fact, { selector: ({ system, resource, tag }) => `${system} ${resource} ${tag}` });
const people = fc.uniqueArray(fc.record({ id: fc.string({ minLength: 1 }), activity }), { selector: ({ id }) => id });
const SYSTEMS = ['a', 'b'].map((name) => ({ name, private: false }));

function buildCorpus(groups) {
  const shards = groups.map((group) => {
    const shard = new ShardBuilder();
    for (const person of group) shard.add(person);
    return shard.finish();
  });
  return assemble(SYSTEMS, shards, []);
}

test('a corpus does not depend on how people were ordered or split', async () => {
  const property = fc.property(people, (all) => {
    const apart = all.map(({ id, activity }) => [{ id, activity: activity.toReversed() }]).reverse();
    expect(pack(buildCorpus(apart))).toEqual(pack(buildCorpus([all])));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a corpus gives back each person's tag counts", async () => {
  const property = fc.property(people, (all) => {
    const corpus = buildCorpus([all]);
    for (const { id, activity } of all) {
      const assigned = activity.filter(({ system, tag, verb }) => system === 'a' && tag && verb === 'add');
      const counts = [...Map.groupBy(assigned, ({ tag }) => tag)].map(([tag, uses]) => [tag, uses.length]);
      expect(extractProfile(corpus, find(corpus.users, id)).get('a')?.tags ?? new Map()).toEqual(new Map(counts));
    }
  });
  await fc.assert(property, { seed: 1 });
});

test.each([
  ['#Jazz', 'jazz'],
  ['  Free \t JAZZ ', 'free jazz'],
  ['Ｃ＃', 'c#'],
  ['C++', 'c++'],
  ['.NET', '.net'],
  ['Cafe\u0301', 'café'],
  ['İSTANBUL', 'istanbul'],
  [' # ', ''],
])('the tag %j is compared as %j', (given, compared) => expect(normaliseTag(given)).toBe(compared));

test('normalising a tag twice changes nothing', async () => {
  const property = fc.property(fc.string({ unit: 'grapheme' }), (tag) => {
    expect(normaliseTag(normaliseTag(tag))).toBe(normaliseTag(tag));
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('entropy is in bits', () => {
  expect([computeEntropy([5]), computeEntropy([3, 3]), computeEntropy([2, 1, 1])]).toEqual([0, 1, 1.5]);
});
