import type { Sparse } from '../arrays/sparse.ts';
import { type Dictionary, find } from '../arrays/strings.ts';
import { isStopWord, stem } from '../words/terms.ts';
import { forEachWord } from '../words/words.ts';

/** How a phrase is written. `EITHER` is for tags, headlines and the starts of sentences, where capitals say nothing. */
export const [LOWER, CAPITAL, EITHER] = [0, 1, 2];
export const CASINGS = 3;

/** The words and phrases that a knowledge base knows, by `keyOf`. */
export interface Phrases {
  /** Also holds the beginnings of phrases, and common words, which have no senses. */
  keys: Dictionary;
  /** 1 where a longer key starts with this one. */
  continues: Uint8Array;
  /** Phrase by article: the commonness of each sense, whatever the casing. */
  senses: Sparse;
  /** By position in `senses`: the share of that sense's links that have a capital. */
  capitals: Float32Array;
  /** At `phrase * CASINGS + casing`: the share of the texts with the phrase that link it. */
  linkProbability: Float32Array;
  /** The stems of one-word phrases, and the phrase that stands for each. */
  stems: Dictionary;
  stemmed: Uint32Array;
}

/** A text's words, in columns. */
export interface Words {
  text: string;
  words: string[];
  starts: number[];
  ends: number[];
}

export function wordsIn(text: string): Words {
  const found: Words = { text, words: [], starts: [], ends: [] };
  forEachWord(text, (word, start, end) => {
    found.words.push(word);
    found.starts.push(start);
    found.ends.push(end);
  });
  return found;
}

/** What joins word `i` to the one before: a space, or the punctuation between them, as in `st.louis`. */
export function jointAt({ text, starts, ends }: Words, i: number): string {
  if (starts[i] === ends[i - 1] + 1 && text[ends[i - 1]] === ' ') return ' ';
  return text.slice(ends[i - 1], starts[i]).replaceAll(/[\s_\-\u2010-\u2013]+|^['’]/g, '') || ' ';
}

/** The keys of a phrase's first word, its first two, and so on. */
export function beginningsOf(phrase: string): string[] {
  const words = wordsIn(phrase);
  let key = '';
  return words.words.map((word, i) => (key = i ? key + jointAt(words, i) + word : word));
}

export function keyOf(phrase: string): string {
  return beginningsOf(phrase).at(-1) ?? '';
}

export function hasSenses({ senses }: Pick<Phrases, 'senses'>, phrase: number): boolean {
  return phrase >= 0 && senses.start[phrase + 1] > senses.start[phrase];
}

/** Visits the phrases that start at word `first`, the shortest first. The last word of a longer one may be a plural. */
export function forEachPhraseAt(
  phrases: Pick<Phrases, 'keys' | 'continues' | 'senses'>,
  words: Words,
  first: number,
  visit: (phrase: number, last: number) => void,
): void {
  let key = words.words[first];
  let phrase = find(phrases.keys, key);
  for (let last = first; phrase >= 0;) {
    if (hasSenses(phrases, phrase)) visit(phrase, last);
    if (!phrases.continues[phrase] || ++last === words.words.length) return;
    key += jointAt(words, last) + words.words[last];
    phrase = find(phrases.keys, key);
    if (phrase < 0 && key.endsWith('s') && !isStopWord(words.words[last])) {
      phrase = find(phrases.keys, (key = key.slice(0, -1)));
    }
  }
}

/** The one-word phrase with the stem of a word that is not a phrase itself, or -1. */
export function phraseByStem({ stems, stemmed }: Pick<Phrases, 'stems' | 'stemmed'>, word: string): number {
  const found = isStopWord(word) ? -1 : find(stems, stem(word));
  return found < 0 ? -1 : stemmed[found];
}

const INNER_CAPITAL = /.\p{Lu}/u;
const CAPITAL_FIRST = /^\p{Lu}/u;
const SENTENCE_END = /[.!?:"“\n]/;

export function casingOf({ text, starts, ends }: Words, first: number, last: number): number {
  const written = text.slice(starts[first], ends[last]);
  if (INNER_CAPITAL.test(written)) return CAPITAL;
  if (!CAPITAL_FIRST.test(written)) return LOWER;
  return first === 0 || SENTENCE_END.test(text.slice(ends[first - 1], starts[first])) ? EITHER : CAPITAL;
}
