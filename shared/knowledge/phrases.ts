import { hashText } from '../core/hash.ts';
import { findCell } from '../core/search.ts';
import type { SparseMatrix } from '../core/sparse-matrix.ts';
import { type Dictionary, find } from '../core/strings.ts';
import { isStopWord, stem } from '../core/terms.ts';
import { gapAt, classifyJoint, type Passage, tokenisePassage } from './passage.ts';

/** The phrases that a knowledge base knows, as a trie. Phrase number w is word number w alone. */
export interface Lexicon {
  /** Also holds punctuation, and ordinary words that are in no phrase. */
  words: Dictionary;
  /** Phrase by word: the number of the phrase that is one word longer. */
  longer: SparseMatrix;
  /** Phrase by article: the commonness of each sense. What a row lacks of 1 went to articles that are not kept. */
  senses: SparseMatrix;
  /** Stems, and the one-word phrase that stands for each. */
  stems: Dictionary;
  stemmed: Uint32Array;
}

export interface Phrases extends Lexicon {
  /** By position in `senses`: the share of that sense's links that have a capital. */
  capitals: Float32Array;
  /** At `phrase * CASINGS + casing`: the share of the texts with the phrase that link it. */
  linkProbability: Float32Array;
}

/** A phrase's words and inner punctuation, with a space between each two, as in `st . louis`. */
export function keyOf(phrase: string): string {
  if (/^[a-z]+( [a-z]+)*$/i.test(phrase)) return phrase.toLowerCase();
  const passage = tokenisePassage(phrase);
  return passage.words
    .flatMap((word, i) => [i && classifyJoint(gapAt(passage, i)), word])
    .filter(Boolean)
    .join(' ');
}

/** The phrase that `word` makes of `phrase`. Here and below, -1 stands for none. */
export function extend({ longer }: Lexicon, phrase: number, word: number): number {
  const at = phrase < 0 || word < 0 ? -1 : findCell(longer, phrase, word);
  return at < 0 ? -1 : longer.value[at];
}

export function findPhrase(lexicon: Lexicon, phrase: string): number {
  const words = keyOf(phrase)
    .split(' ')
    .map((word) => find(lexicon.words, word));
  return words.reduce((begun, word) => extend(lexicon, begun, word));
}

export function hasRow({ start }: SparseMatrix, phrase: number): boolean {
  return phrase >= 0 && start[phrase + 1] > start[phrase];
}

/** A word of a text, as a lexicon knows it. */
export interface LexiconEntry {
  text: string;
  word: number;
  /** Whether any phrase begins with it. */
  begins: boolean;
  singular: number;
  /** The one-word phrase with the same stem, for a word that is none itself. */
  cognate: number;
}

/** Each word has one place in the cache, which it takes from another, so the cache never grows. */
const CACHED = 2 ** 17;
const caches = new WeakMap<Dictionary, (LexiconEntry | undefined)[]>();

export function lookUpWords(lexicon: Lexicon, passage: Passage): LexiconEntry[] {
  if (!caches.has(lexicon.words)) caches.set(lexicon.words, Array.from({ length: CACHED }));
  const cache = caches.get(lexicon.words)!;
  const entries: LexiconEntry[] = [];
  for (const text of passage.words) {
    const place = hashText(text) & (CACHED - 1);
    const cached = cache[place];
    entries.push(cached?.text === text ? cached : (cache[place] = lookUpWord(lexicon, detached(text))));
  }
  return entries;
}

function lookUpWord({ words, senses, longer, stems, stemmed }: Lexicon, text: string): LexiconEntry {
  const word = find(words, text);
  const isContent = !isStopWord(text);
  return {
    text,
    word,
    begins: hasRow(senses, word) || hasRow(longer, word),
    singular: isContent && text.endsWith('s') ? find(words, text.slice(0, -1)) : -1,
    cognate: isContent && !hasRow(senses, word) ? (stemmed[find(stems, stem(text))] ?? -1) : -1,
  };
}

/** V8 makes a long slice a view, which would keep the whole of its text in memory. */
export function detached(slice: string): string {
  return slice.length < 13 ? slice : Buffer.from(slice).toString();
}

/** Visits the phrases that start at word `first`, the shortest first. The last word of a longer one may be a plural. */
export function forEachPhraseAt(
  lexicon: Lexicon,
  passage: Passage,
  entries: readonly LexiconEntry[],
  first: number,
  visit: (phrase: number, first: number, last: number) => void,
): void {
  if (!entries[first].begins) return;
  for (let phrase = entries[first].word, last = first; ;) {
    if (hasRow(lexicon.senses, phrase)) visit(phrase, first, last);
    if (!hasRow(lexicon.longer, phrase) || ++last === entries.length) return;
    const joint = classifyJoint(gapAt(passage, last));
    const begun = joint ? extend(lexicon, phrase, find(lexicon.words, joint)) : phrase;
    phrase = extend(lexicon, begun, entries[last].word);
    if (phrase < 0) phrase = extend(lexicon, begun, entries[last].singular);
  }
}
