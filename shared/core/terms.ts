import { stopwords } from '@orama/stopwords/english';
import { stem as porter2 } from 'porter2';
import { forEachWord } from './words.ts';

const STOP_WORDS = new Set(['a', ...stopwords]);
const MAX_RUN_TOGETHER = 4;
const MAX_CACHED = 200_000;
/** V8 makes a longer word a view of its text, which a cache would then keep alive. */
const MAX_CACHED_LENGTH = 12;

const stems = new Map<string, string>();

/** Takes a word as `forEachWord` gives it. The list is English. */
export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}

/** The Porter2 stem of a word as `forEachWord` gives it. Words of other scripts stay as they are. */
export function stem(word: string): string {
  if (word.length > MAX_CACHED_LENGTH) return porter2(word);
  let found = stems.get(word);
  if (found === undefined) {
    if (stems.size === MAX_CACHED) stems.clear();
    stems.set(word, (found = porter2(word)));
  }
  return found;
}

/** Visits the stems of a text's words, and skips stop words. */
export function forEachTerm(text: string, visit: (term: string, start: number, end: number) => void): void {
  forEachWord(text, (word, start, end) => {
    if (!isStopWord(word)) visit(stem(word), start, end);
  });
}

export function extractTerms(text: string): string[] {
  const terms: string[] = [];
  forEachTerm(text, (term) => terms.push(term));
  return terms;
}

/** A tag's terms and, if it has a few words, those run together as in a hashtag: `node.js` is also `nodejs`. */
export function extractTagTerms(tag: string): string[] {
  const words: string[] = [];
  forEachWord(tag, (word) => words.push(word));
  const terms = words.filter((word) => !isStopWord(word));
  return (words.length > 1 && words.length <= MAX_RUN_TOGETHER ? [...terms, words.join('')] : terms).map(stem);
}
