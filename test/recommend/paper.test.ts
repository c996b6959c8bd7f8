import * as fc from 'fast-check';
import jaroWinkler from 'jaro-winkler';
import { describe, expect, test } from 'vitest';
import { find } from '../../shared/core/strings.ts';
import { extractProfile } from '../../shared/domain/rows.ts';
import { createLazyModel } from '../../shared/model/model.ts';
import { resourcesArtifact } from '../../shared/model/names.ts';
import { Shortlist } from '../../shared/recommend/query/shortlist.ts';
import { paperStrategy } from '../../shared/recommend/strategies/paper/strategy.ts';
import { buildQuery } from '../../shared/recommend/query/build-query.ts';
import { corpusOf } from '../corpus.ts';
import { noKnowledge } from '../job.ts';

/** Each line is a system, a user, a resource and its tags. */
const rowsOf = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.trim().split(' '))
    .flatMap(([system, user, resource, ...tags]) => tags.map((tag) => ({ system, user, resource, tag })));

const ROWS = rowsOf(`
  site ann r1 jazz piano
  site ann r2 jazz
  site bob r1 jazz
  site bob r3 blogging
  site cat r4 rock piano
  feed ann p1 bebop
  feed bob p2 bebop jazz
  feed eve p3 jazz bebop
  feed eve p4 jazz
  feed eve p5 jazz rock
  feed dan p6 bloggingstuff`);

const ask = (name, user, request = {}, corpus = corpusOf(ROWS)) =>
  askModel(createLazyModel(corpus, noKnowledge), name, user, request);

async function askModel(model, name, user, request) {
  const { corpus } = model;
  const { kind = 'tags', from, ...rest } = request;
  const profile = user ? extractProfile(corpus, find(corpus.users, user)) : new Map();
  const query = { ...(await buildQuery(model, { system: 'site', kind, from }, profile)), ...rest };
  const shortlist = new Shortlist(
    kind === 'tags' ? corpus.tags : await model.artifact(resourcesArtifact, 'site'),
    100,
    0,
  );
  const explain = await paperStrategy(name)(model, query, shortlist);
  const entries = shortlist.entries();
  return {
    scores: Object.fromEntries(entries.map(({ id, score }) => [id, score])),
    reasons: Object.fromEntries(entries.map((entry) => [entry.id, explain(entry).map(({ text }) => text)])),
  };
}

const near = (scores, divisor = 1) =>
  Object.fromEntries(Object.entries(scores).map(([id, score]) => [id, expect.closeTo(score / divisor, 5)]));
const normalised = (weights) =>
  near(
    weights,
    Object.values(weights).reduce((sum, weight) => sum + weight),
  );
const { log, hypot } = Math;

describe('profiles, worked by hand', () => {
  test.each([
    ['crowd:tf@crowd', 'eve', { jazz: 3, piano: 2, blogging: 1, rock: 1 }],
    ['crowd:tfidf@crowd', 'eve', { jazz: 3 * log(3 / 2), piano: 2 * log(3 / 2), blogging: log(3), rock: log(3) }],
    ['foreign:tf@foreign', 'eve', { jazz: 3, bebop: 1, rock: 1 }],
    ['foreign:tfidf@foreign', 'eve', { jazz: 3 * log(4 / 2), bebop: log(4 / 3), rock: log(4) }],
    ['foreign:tf@crowd', 'eve', { jazz: 3, rock: 1 }],
    ['crowd:tf@foreign', 'bob', { jazz: 1 }],
    ['own:tf@own', 'ann', { jazz: 2, piano: 1 }],
    ['all:tf@all', 'bob', { jazz: 2, blogging: 1, bebop: 1 }],
    ['all:tfidf@all', 'bob', { jazz: log(3 / 2) + log(4 / 2), blogging: log(3), bebop: log(4 / 3) }],
    // Ann and Bob are in both: bebop gives piano half of the time, and jazz always gives blogging.
    ['foreign:tf@foreign+rules', 'eve', { jazz: 3, bebop: 1, rock: 1, piano: 0.5 * 1, blogging: 1 * 3 }],
    ['foreign:tf@crowd+rules', 'eve', { jazz: 3, rock: 1, piano: 2, blogging: 1 }],
  ])('%s for %s', async (name, user, weights) => {
    expect((await ask(name, user)).scores).toEqual(normalised(weights));
  });

  test('a similar tag weighs its Jaro-Winkler similarity', async () => {
    const jaro = (8 / 8 + 8 / 13 + 1) / 3;
    const { scores, reasons } = await ask('foreign:tf@foreign+similar', 'dan', { options: { added: 1 } });
    expect(scores).toEqual(normalised({ bloggingstuff: 1, blogging: jaro + 0.4 * (1 - jaro) }));
    expect(reasons.blogging).toEqual(['"blogging" is spelt like "bloggingstuff", which you use in feed']);
  });

  test('top keeps the heaviest tags, and support drops the rarer rules', async () => {
    expect((await ask('crowd:tf@crowd', 'eve', { options: { top: 2 } })).scores).toEqual(
      normalised({ jazz: 3, piano: 2 }),
    );
    const { scores } = await ask('foreign:tf@foreign+rules', 'ann', { options: { support: 0.6 } });
    expect(scores).toEqual(normalised({ bebop: 1, jazz: 1 }));
  });

  test('picked tags, a resource to resemble and each foreign system add up', async () => {
    const corpus = corpusOf([...ROWS, ...rowsOf('photos eve f1 rock cats')]);
    const like = { system: 'site', id: 'r1', text: '', tags: new Map([['piano', 2]]) };
    const { scores, reasons } = await ask(
      'foreign:tf@foreign',
      'eve',
      { picked: ['cats', 'unheard of'], like },
      corpus,
    );
    expect(scores).toEqual(normalised({ jazz: 3, bebop: 1, rock: 2, cats: 2, piano: 2, 'unheard of': 1 }));
    expect(reasons['unheard of']).toEqual(['"unheard of", which you picked']);
    expect((await ask('foreign:tf@foreign', 'eve', { from: ['photos'] }, corpus)).scores).toEqual(
      normalised({ rock: 1, cats: 1 }),
    );
  });
});

test('the similar tags are the most similar, when the vocabulary is small', async () => {
  const words = (maxLength) =>
    fc.uniqueArray(fc.stringMatching(/^[a-dé!]{1,9}$/), { minLength: 1, maxLength, size: 'max' });
  const property = fc.asyncProperty(words(1), words(90), async ([own], vocabulary) => {
    const rows = rowsOf(`feed eve p ${own}\nsite ann r ${vocabulary.join(' ')}`);
    const { scores } = await ask('foreign:tf@foreign+similar', 'eve', { options: { added: 3 } }, corpusOf(rows));
    const similarities = vocabulary.filter((tag) => tag !== own).map((tag) => jaroWinkler(own, tag));
    const best = [1, ...similarities.filter(Boolean).sort((a, b) => b - a)].slice(0, 4);
    expect(Object.values(scores)).toEqual(Object.values(normalised(best)));
  });
  await fc.assert(property, { seed: 1 });
});

test('two huge profiles give only the rules that both of them support', async () => {
  const own = (user) => Array.from({ length: 1500 }, (_, i) => `${user}${i}`).join(' ');
  const lines = ['ann', 'bob'].map((user) => `feed ${user} p bebop\nsite ${user} r jazz ${own(user)}`);
  const corpus = corpusOf(rowsOf([...lines, 'feed eve p bebop'].join('\n')));
  expect((await ask('foreign:tf@foreign+rules', 'eve', {}, corpus)).scores).toEqual(normalised({ bebop: 1, jazz: 1 }));
});

describe('resources', () => {
  test("score the cosine with the crowd's profile, whoever asks and by whichever scheme", async () => {
    const model = createLazyModel(corpusOf(ROWS), noKnowledge);
    const scoreOfR2 = async (name, user, options = {}) =>
      (await askModel(model, name, user, { kind: 'resources', options })).scores.r2;
    const idf = [log(3 / 2), log(3)];
    for (const user of ['eve', 'dan']) {
      expect(await scoreOfR2('crowd:tf@crowd', user)).toBeCloseTo(3 / hypot(3, 2, 1, 1), 5);
      expect(await scoreOfR2('crowd:tfidf@crowd', user)).toBeCloseTo(
        3 / hypot(3, 2, idf[1] / idf[0], idf[1] / idf[0]),
        5,
      );
      expect(await scoreOfR2('crowd:tf@crowd', user, { top: 2 })).toBeCloseTo(3 / hypot(3, 2), 5);
    }
  });

  test('score the cosine of the whole of both vectors', async () => {
    const { scores, reasons } = await ask('foreign:tf@foreign', 'eve', { kind: 'resources' });
    expect(scores).toEqual(near({ r2: 3, r1: (3 * 2) / hypot(2, 1), r4: 1 / hypot(1, 1) }, hypot(3, 1, 1)));
    expect(reasons.r4).toEqual(['"rock", which you use in feed']);
  });

  test('that are newer than the model score as they will once it is built', async () => {
    const fresh = [{ system: 'site', id: 'new', tags: ['rock', 'jazz', 'unheard of'] }];
    const before = await ask('foreign:tf@foreign', 'eve', { kind: 'resources', fresh });
    const after = await ask('foreign:tf@foreign', 'eve', { kind: 'resources' }, corpusOf(ROWS, fresh));
    expect(before).toEqual({ ...after, scores: near(after.scores) });
    expect(before.scores.new).toBeGreaterThan(0);
  });

  test('are found from picked tags in a catalogue that nobody has used', async () => {
    const corpus = corpusOf([], [{ system: 'site', id: 'r', tags: ['jazz'] }]);
    const { scores } = await ask('foreign:tfidf@foreign+rules', '', { kind: 'resources', picked: ['jazz'] }, corpus);
    expect(scores).toEqual({ r: 1 });
  });
});

test("no combination shows another person's private tag, or a rule that rests on one person", async () => {
  const corpus = corpusOf([...ROWS, ...rowsOf('diary cat d1 jazzy secret\ndiary eve d2 secret jazz')], [], ['diary']);
  const origins = ['own', 'crowd', 'foreign', 'all'];
  const names = origins.flatMap((source) =>
    origins.flatMap((basis) => ['', '+similar', '+rules'].map((enrichment) => `${source}:tf@${basis}${enrichment}`)),
  );
  for (const name of names) {
    for (const kind of ['tags', 'resources']) {
      const answer = await ask(name, 'eve', { kind, from: ['diary'] }, corpus);
      expect(JSON.stringify(answer)).not.toMatch(/jazzy|goes with/);
    }
  }
});

test('an unknown name, kind or option is refused', async () => {
  expect(paperStrategy('foreign:bm25@crowd')).toBeUndefined();
  await expect(ask('own:tf@own', 'ann', { kind: 'users' })).rejects.toMatchObject({ status: 400, field: 'kind' });
  await expect(ask('own:tf@own', 'ann', { options: { suport: 1 } })).rejects.toMatchObject({ field: 'options.suport' });
});
