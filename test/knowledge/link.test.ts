import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { computeFingerprint } from '../../shared/knowledge/fingerprints/fingerprint.ts';
import { linkEntities } from '../../shared/knowledge/fingerprints/link.ts';
import { built, toPairs, makeText, titlesIn, computeTopics } from './wiki.ts';

const [SNAKE, LANGUAGE] = ['Python (snake)', 'Python (language)'];
const times = (count, marked) => Array.from({ length: count }, () => makeText('Elsewhere', marked));

const { knowledge } = await built({
  articles: toPairs({
    [SNAKE]: 'Life',
    Reptile: 'Life',
    Apple: 'Life',
    Time: 'Life',
    Climate: 'Life',
    'Climate change': 'Life',
    Carp: 'Life',
    Pet: 'Life',
    [LANGUAGE]: 'Computing',
    Django: 'Computing',
    'Apple Inc.': 'Computing',
    'Machine learning': 'Computing',
    'Ada Lovelace': 'Computing',
    York: 'Places',
    'New York': 'Places',
    'New York City': 'Places',
    'St. Louis': 'Places',
    Zürich: 'Places',
    1984: 'Places',
    'Route 66': 'Places',
  }),
  redirects: [['Lovelace', 'Ada Lovelace']],
  texts: [
    ...times(6, `A [python|${SNAKE}] eats an [apple|Apple] some time in [1984].`),
    ...times(4, `Write [python|${LANGUAGE}] at [Apple|Apple Inc.] all the time.`),
    ...times(30, 'At that time [Ada Lovelace] wrote, and Lovelace was right.'),
    makeText('Django', `It is written in [python|${LANGUAGE}].`),
    makeText(SNAKE, 'It is a [reptile|Reptile] and a [pet|Pet].'),
  ],
});

test.each([
  ['the commonest sense is taken without context', 'python', [SNAKE]],
  ['context outweighs commonness', 'python and django', [LANGUAGE, 'Django']],
  ['a capital tells senses apart', 'I like Apple', ['Apple Inc.']],
  ['and so does its lack', 'I like an apple', ['Apple']],
  ['a phrase that editors never link is left out', 'no time for a reptile', ['Reptile']],
  [
    'a short name is not held against an entity that was linked in full',
    'Lovelace saw a reptile',
    ['Ada Lovelace', 'Reptile'],
  ],
  ['the longest match wins', 'New York City is not York', ['New York City', 'York']],
  ['no phrase crosses a full stop or a blank line', 'It is new. York is new\n\nYork', ['York']],
  [
    'a phrase may have punctuation, digits and accents',
    'St. Louis, Route 66, zurich',
    ['St. Louis', 'Route 66', 'Zürich'],
  ],
  ['bare numbers are never linked', '1984 and 66', []],
  ['plurals are found', 'reptiles', ['Reptile']],
  ['addresses and handles are not prose', 'https://example.org/reptile @django', []],
  ['hashtags are split', 'Stop #ClimateChange', ['Climate change']],
])('%s', (_, text, titles) => {
  expect(titlesIn(knowledge, { text })).toEqual(titles);
});

test.each([
  [
    ['python', 'django'],
    [LANGUAGE, 'Django'],
  ],
  [
    ['python', 'reptile'],
    [SNAKE, 'Reptile'],
  ],
  [['#ClimateChange'], ['Climate change']],
  [['machinelearning'], ['Machine learning']],
  [
    ['machine_learning', 'new-york'],
    ['Machine learning', 'New York'],
  ],
  [['djangoreptile'], ['Django', 'Reptile']],
  [['time'], ['Time']],
  [['carppet', '1984'], []],
])('the tags %j are %j', (tags, titles) => {
  expect(titlesIn(knowledge, { tags })).toEqual(titles);
});

test('a tag counts as often as it was used, and once however often a list repeats it', () => {
  const once = computeTopics(knowledge, { tags: ['york', 'carp'] });
  const thrice = computeTopics(knowledge, {
    tags: new Map([
      ['york', 3],
      ['carp', 1],
    ]),
  });
  expect(thrice.Places / thrice.Life).toBeCloseTo((3 * once.Places) / once.Life);
  expect(computeTopics(knowledge, { tags: ['york', 'carp', '#York'] })).toEqual(once);
});

test("a phrase's senses do not back each other", async () => {
  const { knowledge: own } = await built({
    articles: toPairs({ Common: 'A', 'Rare one': 'B', 'Rare two': 'B' }),
    anchors: [
      ['word', 'Common', 40],
      ['word', 'Rare one', 30],
      ['word', 'Rare two', 30],
    ],
  });
  expect(titlesIn(own, { tags: ['word'] })).toEqual(['Common']);
});

test("an article borrows from those that it is linked with, unless the paper's method alone is asked for", async () => {
  const players = ['Ann', 'Bob', 'Cy', 'Di', 'Ed'];
  const { knowledge: own } = await built({
    articles: [['Wimbledon', 'Places'], ...players.map((name) => [name, 'Sport'])],
    texts: [makeText('Wimbledon', players.map((name) => `[${name}]`).join())],
  });
  // Five neighbours of closeness 1/√5 count a tenth each. P(Sport) is five times P(Places).
  const { Sport, Places } = computeTopics(own, { text: 'Wimbledon' });
  expect(Sport / Places).toBeCloseTo((5 * 0.1) / Math.sqrt(5) / 5, 5);
  expect(computeTopics(own, { text: 'Wimbledon' }, { related: false })).toEqual({ Places: 1, Sport: 0 });
});

test('any subject gives ordered mentions and weights that sum to 1, whatever was asked before', async () => {
  const piece = fc.oneof(
    fc.constantFrom('python', 'Django', 'New', 'York', 'Apple', '#', '. ', '\n', 'Zürich'),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  const text = fc.array(piece).map((pieces) => pieces.join(' '));
  const subjects = fc.record({ text, tags: fc.array(text, { maxLength: 3 }) });
  const property = fc.property(subjects, subjects, (subject, other) => {
    const links = linkEntities(knowledge, subject);
    const inText = linkEntities(knowledge, { text: subject.text }).flatMap(({ spot }) => [spot.start, spot.end]);
    expect(inText).toEqual(inText.toSorted((a, b) => a - b));
    expect(linkEntities(knowledge, other).filter(({ confidence }) => !(confidence > 0 && confidence < 1))).toEqual([]);
    expect(linkEntities(knowledge, subject)).toEqual(links);
    expect(computeFingerprint(knowledge, subject)?.reduce((a, b) => a + b) ?? 1).toBeCloseTo(1);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
