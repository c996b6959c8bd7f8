import { find, sizeOf, stringAt } from '../arrays/strings.ts';
import { isStopWord } from '../words/terms.ts';
import { wordsOf } from '../words/words.ts';
import { CAPITAL, casingOf, CASINGS, EITHER, forEachPhraseAt, keyOf, LOWER, type Phrases, wordsIn } from './phrases.ts';
import type { ArticleText, Tables } from './tables.ts';

type Known = Pick<Phrases, 'keys' | 'continues' | 'senses'>;

/** What a phrase's link probability is taken to be before any text is seen. */
const PRIOR = 0.5;

export async function countOccurrences(tables: Tables, phrases: Known): Promise<Float32Array> {
  const size = sizeOf(phrases.keys) * CASINGS;
  const [seen, linked] = [new Uint32Array(size), new Uint32Array(size)];
  let hasLinks = false;
  for await (const text of tables.texts()) {
    hasLinks ||= text.mentions.length > 0;
    for (const [at, isLinked] of occurrencesIn(phrases, text)) {
      seen[at]++;
      if (isLinked) linked[at]++;
    }
  }
  const probability = new Float32Array(size);
  for (let at = 0; at < size; at += CASINGS) {
    const isEmpty = wordsOf(stringAt(phrases.keys, at / CASINGS)).every(isStopWord);
    const prior = isEmpty ? 0 : hasLinks ? PRIOR : 1;
    const either = hasLinks ? (linked[at + EITHER] + prior) / (seen[at + EITHER] + 1) : prior;
    probability[at + EITHER] = either;
    for (const casing of [LOWER, CAPITAL]) {
      probability[at + casing] = hasLinks ? (linked[at + casing] + either) / (seen[at + casing] + 1) : either;
    }
  }
  for await (const [surface, given] of tables.phrases()) {
    const phrase = find(phrases.keys, keyOf(surface));
    if (phrase >= 0) probability.fill(given, phrase * CASINGS, (phrase + 1) * CASINGS);
  }
  return probability;
}

/** For each phrase and casing in a text, whether it is linked anywhere in it. */
function occurrencesIn(phrases: Known, { title, text, mentions }: ArticleText): Map<number, boolean> {
  const words = wordsIn(text);
  const inLink = new Uint8Array(text.length);
  const links = new Set<number>();
  for (const [start, end] of mentions) {
    inLink.fill(1, start, end);
    links.add(find(phrases.keys, keyOf(text.slice(start, end))));
  }
  // An article cannot link to itself, which says nothing against its title.
  const own = find(phrases.keys, keyOf(title));
  const found = new Map<number, boolean>();
  for (let first = 0; first < words.words.length; first++) {
    forEachPhraseAt(phrases, words, first, (phrase, last) => {
      const isLinked = links.has(phrase);
      if (phrase === own || (!isLinked && inLink[words.starts[first]] && inLink[words.ends[last] - 1])) return;
      found.set(phrase * CASINGS + EITHER, isLinked).set(phrase * CASINGS + casingOf(words, first, last), isLinked);
    });
  }
  return found;
}
