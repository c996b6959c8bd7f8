import { expect, test } from 'vitest';
import { buildDefaultKnowledge } from '../../infra/default-knowledge.ts';
import simplewiki from '../../shared/knowledge/maps/simplewiki.json' with { type: 'json' };
import { parseKnowledge } from '../../shared/knowledge/content-id.ts';
import { titlesIn, computeTopics, topTopic } from './wiki.ts';

const knowledge = parseKnowledge(await buildDefaultKnowledge());

test("the default has Wikipedia's 23 topics, and each reaches articles", () => {
  expect(knowledge.topics).toEqual(Object.keys(simplewiki));
  expect(Math.min(...knowledge.reach.shares)).toBeGreaterThan(0);
});

test.each([
  ['rock,metal,punk,pop', 'Arts'],
  ['rock,granite,geology', 'Nature'],
  ['python,django', 'Technology'],
  ['python,reptile', 'Life'],
  ['java,spring,maven', 'Technology'],
  ['java,indonesia,bali', 'Geography'],
  ['portrait,canon,lens,macro', 'Arts'],
  ['recipes,baking,pasta', 'Agriculture'],
  ['chess', 'Culture'],
  ['cats', 'Life'],
  ['#ClimateChange', 'Environment'],
  ['machinelearning', 'Technology'],
  ['toread,cool,2024', undefined],
])('the tags %s are about %s', (tags, topic) => {
  expect(topTopic(knowledge, { tags: tags.split(',') })).toBe(topic);
});

test.each([
  ['The bank raised interest rates on Monday, for the second month this year.', 'Business'],
  ['Her surgeon says that the infection needs antibiotics.', 'Health'],
  ['We go and react to a new symphony for violins.', 'Arts'],
])('%s is about %s', (text, topic) => {
  expect(topTopic(knowledge, { text })).toBe(topic);
});

test('a topic breaks down into its subtopics', () => {
  expect(computeTopics(knowledge, { tags: ['guitar'] }, { within: 'Arts' })).toMatchObject({
    Music: 1,
    Photography: 0,
  });
});

test('c, c++ and c# are three things', () => {
  expect(titlesIn(knowledge, { tags: ['c', 'c++', 'c#'] })).toEqual(['C (programming language)', 'C++', 'C#']);
});
