import { expect, test } from 'vitest';
import { pack } from '../../shared/core/pack.ts';
import { decodeStrings } from '../../shared/core/strings.ts';
import simplewiki from '../../shared/knowledge/maps/simplewiki.json' with { type: 'json' };
import enwiki from '../../shared/knowledge/maps/enwiki.json' with { type: 'json' };
import { withContentId, parseKnowledge } from '../../shared/knowledge/content-id.ts';
import { built, toPairs, makeText, titlesIn, computeTopics } from './wiki.ts';

const categories = toPairs({ Music: 'Arts', Arts: 'Contents', Sport: 'Contents', Stubs: 'Sport' });
const articles = toPairs({
  Violin: 'Music|Stubs|Articles with dead links',
  Opera: 'Music',
  Tennis: 'Sport',
  Racket: 'Sport',
});

test('maintenance categories and disambiguation pages count for nothing, and Table 1 is over the rest', async () => {
  const { knowledge, statistics } = await built({
    categories,
    articles,
    maintenance: [['Stubs']],
    disambiguations: [['Racket']],
  });
  expect(computeTopics(knowledge, { text: 'violin and racket' })).toEqual({ Arts: 1, Sport: 0 });
  expect(statistics).toEqual({
    categories: 4,
    subcategoryLinks: 3,
    subcategoriesPerCategory: 0.75,
    articles: 3,
    articleLinks: 3,
    articlesPerCategory: 0.75,
  });
});

test('redirects lead to their article, through others too, and a loop leads nowhere', async () => {
  const redirects = toPairs({ Geige: 'Fiddle', Fiddle: 'Violin', Ping: 'Pong', Pong: 'Ping' });
  const { knowledge } = await built({ categories, articles, redirects });
  expect(titlesIn(knowledge, { text: 'geige, ping' })).toEqual(['Violin']);
});

test('a limit keeps the most linked articles, and their best attested names', async () => {
  const rare = Array.from({ length: 40 }, (_, i) => [`rare${'x'.repeat(i)}`, 'Opera', 1]);
  const rows = {
    categories,
    articles,
    redirects: [['Fiddle', 'Violin']],
    anchors: [...rare.slice(0, 20), ['music drama', 'Opera', 5], ...rare.slice(20), ['fiddle', 'Fiddle', 3]],
    texts: [makeText('Opera', '[Tennis] and [Racket]')],
  };
  const { knowledge } = await built(rows, { maxArticles: 2 });
  expect(decodeStrings(knowledge.titles)).toEqual(['Opera', 'Violin']);
  expect(titlesIn(knowledge, { tags: ['music drama', 'violin', 'tennis'] })).toEqual(['Opera', 'Violin']);
  expect(titlesIn(knowledge, { tags: ['rarex'] })).toEqual([]);
});

test('every root that the source lacks is reported, and so are the articles under no topic', async () => {
  const topics = { Sound: ['Category:music', 'Noise'], Law: ['Law'] };
  const { knowledge, missing, unplaced } = await built({ categories, articles }, { topics });
  expect(missing).toEqual([
    { topic: 'Sound', root: 'Noise' },
    { topic: 'Law', root: 'Law' },
  ]);
  expect(unplaced).toBe(2);
  expect(computeTopics(knowledge, { text: 'opera' })).toEqual({ Sound: 1, Law: 0 });
});

test.each([
  ['one lid', { A: 'Top', B: 'Top' }, ['A', 'B']],
  ['a lid on a lid', { Top: 'All', Empty: 'All', A: 'Top', B: 'Top' }, ['A', 'B']],
  ['no lid', { A: 'X', B: 'Y' }, ['X', 'Y']],
  ['a cycle below the lid', { A: 'Top|B', B: 'Top|A' }, ['A', 'B']],
])('without a map, the topics are the top of a graph with %s', async (_, parents, topics) => {
  const { knowledge } = await built({ categories: toPairs(parents), articles: toPairs({ One: 'A', Two: 'B' }) });
  expect(knowledge.topics.toSorted()).toEqual(topics);
});

test('a small top category beside a large one stays a topic', async () => {
  const many = Array.from({ length: 9 }, (_, i) => [`Gadget ${i}`, i % 2 ? 'Phones' : 'Radios']);
  const rows = {
    categories: toPairs({ Phones: 'Devices', Radios: 'Devices' }),
    articles: [...many, ['Novel', 'Books']],
  };
  expect((await built(rows)).knowledge.topics).toEqual(['Radios', 'Phones', 'Books']);
});

test.each([simplewiki, enwiki])('a source with the roots of a shipped map gets its 23 topics', async (map) => {
  const { knowledge, missing } = await built({
    articles: Object.values(map).flatMap((roots) => roots.map((root) => [root, root])),
  });
  expect(knowledge.topics).toHaveLength(23);
  expect(missing).toEqual([]);
});

test.each([
  [{}, undefined, 'no article'],
  [{ categories: toPairs({ A: 'B', B: 'A' }), articles: [['One', 'A']] }, undefined, 'need a topic map'],
  [{ articles }, { Law: ['Law'] }, 'under a root category'],
])('a source that gives no topics is refused', async (rows, topics, message) => {
  await expect(built(rows, { topics })).rejects.toThrow(message);
});

test('the id follows the content, and an upload must be whole and match it', async () => {
  const { knowledge } = await built({ categories, articles });
  expect((await built({ categories, articles })).knowledge.id).toBe(knowledge.id);
  expect((await built({ categories, articles: articles.slice(1) })).knowledge.id).not.toBe(knowledge.id);
  expect(titlesIn(parseKnowledge(pack(knowledge)), { text: 'opera' })).toEqual(['Opera']);

  const { id: _id, ...content } = knowledge;
  const wrong = [
    pack(knowledge).subarray(0, 999),
    Buffer.from('{}'),
    pack({ ...knowledge, name: 'other' }),
    pack(withContentId({ ...content, topics: [] })),
  ];
  for (const bytes of wrong) expect(() => parseKnowledge(bytes)).toThrow('not a whole knowledge base');
});
