import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { extractTerms } from '../../shared/core/terms.ts';
import { forEachWord } from '../../shared/core/words.ts';

function listWords(text) {
  const words = [];
  forEachWord(text, (word) => words.push(word));
  return words;
}

test.each([
  ['Hip-hop, R&B and 80s_pop!', ['hip', 'hop', 'r', 'b', 'and', '80s', 'pop']],
  ['C++ or C#, not c #jazz#blues', ['c++', 'or', 'c#', 'not', 'c', 'jazz', 'blues']],
  ["Amélie’s café doesn't close", ['amelie', 'cafe', "doesn't", 'close']],
  ['Ame\u0301lie ＡＢＣ', ['amelie', 'abc']],
  ['Straße Łódź Ærø Œuvre', ['strasse', 'lodz', 'aero', 'oeuvre']],
  ['Новый Мир', ['новый', 'мир']],
  ['हिन्दी संगीत', ['हिन्दी', 'संगीत']],
  ['東京の音楽', ['東京', 'の', '音楽']],
  ['🎷 ... ', []],
])('splits %s', (text, words) => expect(listWords(text)).toEqual(words));

test('positions are in order and point at the word', async () => {
  const inOrder = fc.property(fc.string({ unit: 'grapheme' }), (text) => {
    let last = 0;
    forEachWord(text, (_, start, end) => {
      expect(start).toBeGreaterThanOrEqual(last);
      expect(text.slice(start, end)).toMatch(/^\S+$/u);
      last = end;
    });
  });
  await fc.assert(inOrder, { seed: 1 });
});

test('a plain text has the same words as its accented twin', async () => {
  const plain = fc.string({ unit: fc.constantFrom(...'aAeE19 .-_\n'.split('')), maxLength: 40 });
  const same = fc.property(plain, (text) => {
    expect(listWords(text.replaceAll('e', 'é'))).toEqual(listWords(text));
  });
  await fc.assert(same, { seed: 1 });
});

test('terms are stems, without stop words', () => {
  expect(extractTerms('The runners were running through a city of cities')).toEqual(['runner', 'run', 'citi', 'citi']);
});
