import { expect, test } from 'vitest';
import { borrowedArtifact } from '../../shared/model/borrowed.ts';
import { createLazyModel } from '../../shared/model/model.ts';
import { corpusOf } from '../corpus.ts';
import { built, toPairs, computeTopics } from '../knowledge/wiki.ts';

const { knowledge } = await built({ articles: toPairs({ Jazz: 'Music', Tennis: 'Sport' }) });

const tagged = (system, user, resource, tags) => tags.map((tag) => ({ system, user, resource, tag }));
const rows = [
  ...tagged('blog', 'ann', 'r1', ['zydeco', 'jazz']),
  ...tagged('blog', 'bob', 'r2', ['padel']),
  ...tagged('blog', 'bob', 'r3', ['tennis']),
  ...tagged('blog', 'cy', 'r4', ['mixed', 'jazz']),
  ...tagged('blog', 'cy', 'r5', ['tennis']),
  ...tagged('blog', 'di', 'r6', ['lonely']),
  ...tagged('diary', 'ed', 'r7', ['secret', 'jazz']),
];
const borrowed = await createLazyModel(corpusOf(rows, [], ['diary']), async () => knowledge).artifact(borrowedArtifact);
const topics = (tags) => computeTopics(knowledge, { tags }, { borrowed });

test('an unknown tag takes its topics from the tags of its resources, and a little from those of its users', () => {
  expect(topics(['#Zydeco'])).toEqual({ Music: 1, Sport: 0 });
  expect(topics(['padel'])).toEqual({ Music: 0, Sport: 1 });
  expect(topics(['mixed']).Sport).toBeCloseTo(0.05 / 1.1);
});

test('it counts as much as a known tag', () => {
  expect(topics(['zydeco', 'tennis'])).toEqual({ Music: 0.5, Sport: 0.5 });
});

test('known tags borrow nothing, and neither do lonely tags or those of private systems', () => {
  expect(topics(['jazz'])).toEqual({ Music: 1, Sport: 0 });
  expect(topics(['lonely', 'secret', 'unseen'])).toBeNull();
});

test('nothing is borrowed across knowledge bases', async () => {
  const { knowledge: other } = await built({ articles: toPairs({ Algebra: 'Mathematics' }) });
  expect(computeTopics(other, { tags: ['zydeco'] }, { borrowed })).toBeNull();
});
