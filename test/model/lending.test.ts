import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRow } from '../../shared/core/sparse-matrix.ts';
import { find, stringAt } from '../../shared/core/strings.ts';
import { extractProfile } from '../../shared/domain/rows.ts';
import { userTagsArtifact } from '../../shared/model/counts.ts';
import { createLazyModel } from '../../shared/model/model.ts';
import { buildQuery } from '../../shared/recommend/query/build-query.ts';
import { corpusOf } from '../corpus.ts';

const TAGS = Array.from('abcdefghijkl');
const RESOURCES = ['r0', 'r1', 'r2'];
const inShop = (rows) => rows.map((row) => ({ system: 'shop', ...row }));
const modelOf = (rows, resources, isPrivate) =>
  createLazyModel(corpusOf(inShop(rows), inShop(resources), isPrivate ? ['shop'] : []), async () => undefined);

/** Ann's tags as a build counts them. */
async function countTags(model) {
  const row = readRow(await model.artifact(userTagsArtifact, 'shop'), find(model.corpus.users, 'ann'));
  return Object.fromEntries([...row].map(([tag, count]) => [stringAt(model.corpus.tags, tag), count]));
}

/** Ann's tags as a request has them. */
async function askTags(model, edits) {
  const profile = extractProfile(model.corpus, find(model.corpus.users, 'ann'));
  const query = await buildQuery(model, { system: 'shop', kind: 'tags' }, profile, edits && new Map([['shop', edits]]));
  return Object.fromEntries(query.own.tags);
}

const CROWD = [
  ...TAGS.map((tag) => ({ user: 'bob', resource: 'r0', tag })),
  { user: 'cy', resource: 'r0', tag: 'l' },
  { user: 'ann', resource: 'r0' },
];

test.each([
  ["the catalogue's tags", [{ id: 'r0', tags: ['x', 'y'] }], false, 'xy'],
  ["the crowd's ten commonest, where the catalogue has none", [], false, 'abcdefghil'],
  ["none of the crowd's in a private system", [], true, ''],
])('an interaction lends %s', async (_, catalogue, isPrivate, lent) => {
  const expected = Object.fromEntries(Array.from(lent, (tag) => [tag, 1]));
  const model = modelOf(CROWD, catalogue, isPrivate);
  expect([await countTags(model), await askTags(model)]).toEqual([expected, expected]);
});

test('a request lends what the next build will, whatever has been edited since the last', async () => {
  const row = fc.record({
    user: fc.constantFrom('ann', 'bob', 'cy'),
    resource: fc.constantFrom(...RESOURCES),
    tag: fc.oneof(fc.constant(''), fc.constantFrom(...TAGS)),
  });
  const activity = fc.uniqueArray(row, { selector: (one) => JSON.stringify(one), maxLength: 60, size: 'max' });
  const catalogue = fc.tuple(...RESOURCES.map(() => fc.subarray(['a', 'x'])));
  const property = fc.asyncProperty(activity, catalogue, catalogue, fc.boolean(), async (some, old, now, isPrivate) => {
    const rows = [...some, { user: 'ann', tag: 'stated' }];
    const [before, after] = [old, now].map((lists) => lists.map((tags, i) => ({ id: RESOURCES[i], tags })));
    const edits = { added: new Map(), changed: new Map(after.entries()) };
    expect(await askTags(modelOf(rows, before, isPrivate), edits)).toEqual(
      await countTags(modelOf(rows, after, isPrivate)),
    );
  });
  await fc.assert(property, { seed: 1 });
});
