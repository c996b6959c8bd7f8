import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../shared/core/hash.ts';
import { computeFingerprint } from '../../../shared/knowledge/fingerprints/fingerprint.ts';
import { content } from '../../../shared/recommend/strategies/content.ts';
import { fingerprint } from '../../../shared/recommend/strategies/fingerprint.ts';
import { text } from '../../../shared/recommend/strategies/text.ts';
import { idsOf, knowledge, rankerOf } from './ranker.ts';

const SHOP = { album: 'A jazz album', racket: { title: 'For tennis' }, primer: { tags: ['physics'] }, blank: {} };
const WORDS = ['jazz', 'opera', 'tennis', 'physics', 'cat', 'dog'];
const phrase = fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 6 });
const shopOf = (phrases) => Object.fromEntries(phrases.map((words, i) => [`r${i}`, words.join(' ')]));
const sum = (values) => values.reduce((a, b) => a + b, 0);

describe.each(Object.entries({ text, fingerprint, content }))('%s', (_, strategy) => {
  const rank = rankerOf(strategy, SHOP, [{ system: 'news', id: 'n', text: 'The tennis final' }]);

  test.each([
    ['a text', { text: 'Jazz, mostly' }, 'album'],
    ['picked tags', { picked: ['physics'] }, 'primer'],
    ['a resource', { like: { system: 'news', id: 'x', text: '', tags: new Map([['tennis', 2]]) } }, 'racket'],
    ['tags used elsewhere', { activity: [{ system: 'blog', resource: 'p', tag: 'jazz' }] }, 'album'],
    ['posts', { activity: [{ system: 'blog', resource: 'p', text: 'On physics' }] }, 'primer'],
    ['what somebody read', { activity: [{ system: 'news', resource: 'n' }] }, 'racket'],
  ])('answers %s, with a reason', async (_name, asked, id) => {
    expect(await rank(asked)).toEqual([{ id, score: expect.any(Number), reasons: expect.toSatisfy((r) => r.length) }]);
  });

  test.each(['', 'the of', 'xyzzy'])('finds nothing for "%s"', async (asked) => {
    expect(await rank({ text: asked })).toEqual([]);
  });

  test('a request counts for more than a profile, however large', async () => {
    const activity = Array.from({ length: 500 }, (_unused, i) => ({ system: 'blog', resource: `p${i}`, tag: 'jazz' }));
    expect(idsOf(await rank({ activity, text: 'tennis' }))[0]).toBe('racket');
  });

  test('finds a resource that is newer than the model', async () => {
    const fresh = [
      { system: 'shop', id: 'other', title: 'Tennis' },
      { system: 'shop', id: 'new', title: 'Ballet' },
    ];
    const [best] = await rankerOf(strategy, { blank: {} })({ text: 'ballet', fresh });
    expect(best).toMatchObject({ id: 'new', reasons: expect.toSatisfy((reasons) => reasons[0].subject) });
  });

  test('refuses to rank tags', async () => {
    await expect(rank({ kind: 'tags', text: 'jazz' })).rejects.toMatchObject({ status: 400, field: 'kind' });
  });

  test('a filter leaves the other scores as they are', async () => {
    const selection = { factor: (item) => item % 2, factorOfNew: () => 1, maxFactor: 1 };
    const holds = async (phrases, asked) => {
      const ranked = rankerOf(strategy, shopOf(phrases));
      const all = await ranked({ text: asked.join(' ') });
      const odd = all.filter(({ id }) => Number(id.slice(1)) % 2);
      expect(await ranked({ text: asked.join(' '), selection })).toEqual(odd);
    };
    await fc.assert(fc.asyncProperty(fc.array(phrase, { minLength: 1, maxLength: 9 }), phrase, holds), { seed: 1 });
  });
});

describe('text', () => {
  test('scores as BM25 does', async () => {
    const holds = async (phrases, word) => {
      const having = phrases.filter((words) => words.includes(word)).length;
      const idf = Math.log(1 + (phrases.length - having + 0.5) / (having + 0.5));
      const meanLength = phrases.flat().length / phrases.length;
      const items = await rankerOf(text, shopOf(phrases))({ text: word });
      expect(items).toHaveLength(having);
      for (const { id, score } of items) {
        const words = phrases[id.slice(1)];
        const tf = words.filter((each) => each === word).length;
        expect(score).toBeCloseTo((idf * tf) / (tf + 1.2 * (0.25 + (0.75 * words.length) / meanLength)), 2);
      }
    };
    const phrases = fc.array(phrase, { minLength: 1, maxLength: 9 });
    await fc.assert(fc.asyncProperty(phrases, fc.constantFrom(...WORDS), holds), { seed: 1 });
  });

  test.each([
    [{}, ['cat', 'cats', 'dog', 'ox']],
    [{ minWordLength: 3 }, ['cat', 'cats', 'dog']],
    [{ minTermFrequency: 2 }, ['dog']],
    [{ minDocumentFrequency: 2 }, ['cat', 'cats']],
    [{ maxQueryTerms: 1 }, ['dog']],
  ])('takes the settings %o', async (options, ids) => {
    const rank = rankerOf(text, { cat: 'cat', cats: 'cats', dog: 'dog', ox: 'ox' });
    expect(idsOf(await rank({ text: 'ox cat dog dogs', options })).sort()).toEqual(ids);
  });

  test('a reason spells a word as the request did', async () => {
    const [{ reasons }] = await rankerOf(text, { guide: 'Munchen' })({ text: 'München' });
    expect(reasons).toEqual([{ kind: 'term', text: 'mentions münchen', subject: 'münchen' }]);
  });

  test('names a setting that it does not have', async () => {
    await expect(rankerOf(text, SHOP)({ options: { top: 1 } })).rejects.toMatchObject({ field: 'options.top' });
  });
});

test('fingerprint scores are the cosines of the fingerprints', async () => {
  const holds = async (phrases, asked) => {
    const [wanted, ...others] = [asked, ...phrases].map((words) => [
      ...(computeFingerprint(knowledge, { text: words.join(' ') }) ?? [0, 0, 0]),
    ]);
    const items = await rankerOf(fingerprint, shopOf(phrases))({ text: asked.join(' ') });
    others.forEach((other, i) => {
      const cosine = sum(other.map((weight, t) => weight * wanted[t])) / Math.hypot(...other) / Math.hypot(...wanted);
      expect(items.find(({ id }) => id === `r${i}`)?.score ?? 0).toBeCloseTo(cosine || 0, 3);
    });
  };
  await fc.assert(fc.asyncProperty(fc.array(phrase, { minLength: 1, maxLength: 9 }), phrase, holds), { seed: 1 });
});

test('fingerprint gives an unknown tag the topics of the tags that it occurs with', async () => {
  const rank = rankerOf(fingerprint, { bare: { tags: ['bebop'] }, aria: 'opera', racket: 'tennis' }, [
    { system: 'news', id: 'n', tags: ['bebop', 'jazz'] },
  ]);
  expect(idsOf(await rank({ picked: ['bebop'] })).sort()).toEqual(['aria', 'bare']);
});

describe('content', () => {
  // Six subjects with 30 words each, which the knowledge base lacks.
  const random = seededRandom(1);
  const about = (subject) => Array.from({ length: 6 }, () => `s${subject}w${Math.floor(30 * random())}`).join(' ');
  const shop = Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`${i % 6}-${i}`, about(i % 6)]));
  const rank = rankerOf(content, { ...shop, rare: `${about(5)} quokka` });

  test('finds the resources on a subject although they share no word with the request', async () => {
    const items = await rank({ text: 's2w7', limit: 50 });
    expect(items.map(({ id }) => id[0])).toEqual(Array(50).fill('2'));
    expect(items[0].reasons[0].text).toBe('mentions s2w7');
    expect(items.at(-1).reasons[0].text).toBe('is on a subject close to s2w7');
  });

  test('puts a match on a rare word first, whatever its subject', async () => {
    expect(idsOf(await rank({ text: 's2w7 quokka' }))[0]).toBe('rare');
  });

  test('puts a match on three tags before a match on one', async () => {
    const tagged = rankerOf(content, { one: { tags: ['cat'] }, three: { tags: ['cat', 'dog', 'ox', 'hen'] } });
    expect(idsOf(await tagged({ picked: ['cat', 'dog', 'ox'] }))).toEqual(['three', 'one']);
  });
});
