import { hashText } from '../core/hash.ts';
import { findCell } from '../core/search.ts';
import type { SparseMatrix } from '../core/sparse-matrix.ts';
import { type Dictionary, find } from '../core/strings.ts';
import { isStopWord, stem } from '../core/terms.ts';
import { gapAt, extractPunctuation, type Passage, tokenisePassage } from './passage.ts';

/** The phrases that a knowledge base knows, as a trie. Phrase number w is word number w alone. */
export interface Lexicon {
  /** Also holds punctuation, and ordinary words that are in no phrase. */
  words: Dictionary;
  /** Phrase by word: the number of the phrase that is one word longer. */
  longer: SparseMatrix;
  /** Phrase by article: the commonness of each sense. A row sums to less than 1 if some senses were dropped. */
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
export function normalisePhrase(phrase: string): string {
  if (/^[a-z]+( [a-z]+)*$/i.test(phrase)) return phrase.toLowerCase();
  const passage = tokenisePassage(phrase);
  return passage.words
    .flatMap((word, i) => [i && extractPunctuation(gapAt(passage, i)), word])
    .filter(Boolean)
    .join(' ');
}

/** One step down the trie: `phrase` followed by `word`. Here and below, -1 stands for none. */
export function extend({ longer }: Lexicon, phrase: number, word: number): number {
  const at = phrase < 0 || word < 0 ? -1 : findCell(longer, phrase, word);
  return at < 0 ? -1 : longer.value[at];
}

export function findPhrase(lexicon: Lexicon, phrase: string): number {
  const words = normalisePhrase(phrase)
    .split(' ')
    .map((word) => find(lexicon.words, word));
  return words.reduce((prefix, word) => extend(lexicon, prefix, word));
}

export function hasRow({ start }: SparseMatrix, phrase: number): boolean {
  return phrase >= 0 && start[phrase + 1] > start[phrase];
}

/** The result of looking up one word of a text. */
export interface LexiconWord {
  text: string;
  word: number;
  /** Whether any phrase begins with it. */
  isPrefix: boolean;
  singular: number;
  /** The one-word phrase with the same stem, for a word that is none itself. */
  stemMatch: number;
}

/** The cache is direct-mapped: a word evicts whichever shares its slot, so it never grows. */
const CACHE_SLOTS = 2 ** 17;
const caches = new WeakMap<Dictionary, (LexiconWord | undefined)[]>();

export function lookUpWords(lexicon: Lexicon, passage: Passage): LexiconWord[] {
  if (!caches.has(lexicon.words)) caches.set(lexicon.words, Array.from({ length: CACHE_SLOTS }));
  const cache = caches.get(lexicon.words)!;
  const tokens: LexiconWord[] = [];
  for (const text of passage.words) {
    const place = hashText(text) & (CACHE_SLOTS - 1);
    const cached = cache[place];
    tokens.push(cached?.text === text ? cached : (cache[place] = lookUpWord(lexicon, copyString(text))));
  }
  return tokens;
}

function lookUpWord({ words, senses, longer, stems, stemmed }: Lexicon, text: string): LexiconWord {
  const word = find(words, text);
  const isContent = !isStopWord(text);
  return {
    text,
    word,
    isPrefix: hasRow(senses, word) || hasRow(longer, word),
    singular: isContent && text.endsWith('s') ? find(words, text.slice(0, -1)) : -1,
    stemMatch: isContent && !hasRow(senses, word) ? (stemmed[find(stems, stem(text))] ?? -1) : -1,
  };
}

/** V8 makes a long slice a view, which would keep the whole of its text in memory. */
export function copyString(slice: string): string {
  return slice.length < 13 ? slice : Buffer.from(slice).toString();
}

/** Visits the phrases that start at word `first`, the shortest first. The last word of a longer one may be a plural. */
export function forEachPhraseAt(
  lexicon: Lexicon,
  passage: Passage,
  tokens: readonly LexiconWord[],
  first: number,
  visit: (phrase: number, first: number, last: number) => void,
): void {
  if (!tokens[first].isPrefix) return;
  for (let phrase = tokens[first].word, last = first; ;) {
    if (hasRow(lexicon.senses, phrase)) visit(phrase, first, last);
    if (!hasRow(lexicon.longer, phrase) || ++last === tokens.length) return;
    const punctuation = extractPunctuation(gapAt(passage, last));
    const prefix = punctuation ? extend(lexicon, phrase, find(lexicon.words, punctuation)) : phrase;
    phrase = extend(lexicon, prefix, tokens[last].word);
    if (phrase < 0) phrase = extend(lexicon, prefix, tokens[last].singular);
  }
}
