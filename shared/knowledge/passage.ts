import { forEachWord } from '../core/words.ts';

/** How a word is written. `EITHER` is for tags, headlines and the starts of sentences, where case is no evidence. */
export const [LOWER, EITHER, CAPITAL] = [0, 1, 2];
export const CASINGS = 3;

/** A text's words, in columns. */
export interface Passage {
  text: string;
  words: string[];
  starts: number[];
  ends: number[];
}

const SENTENCE_END = /[.!?:"“\n]/;
const UPPER = /\p{Lu}/u;
/** A line is a headline when it has this many words, and this share of them have a capital. */
const HEADLINE = { words: 4, share: 0.7 };

export function tokenisePassage(text: string): Passage {
  const passage: Passage = { text, words: [], starts: [], ends: [] };
  forEachWord(text, (word, start, end) => addWord(passage, word, start, end));
  return passage;
}

export function addWord({ words, starts, ends }: Passage, word: string, start: number, end: number): void {
  words.push(word);
  starts.push(start);
  ends.push(end);
}

/** What stands between word `i` and the one before. */
export function gapAt({ text, starts, ends }: Passage, i: number): string {
  return text.slice(ends[i - 1], starts[i]);
}

/** The punctuation in a gap that a phrase must have too, as `St. Louis` has. No phrase goes across a blank line. */
export function extractPunctuation(gap: string): string {
  if (gap === ' ') return '';
  return /\n\s*\n/.test(gap) ? '\n' : gap.replaceAll(/[\s_\-\u2010-\u2013]+|^['’]/g, '');
}

export function classifyCasings(passage: Passage): Uint8Array {
  const { text, starts, ends } = passage;
  const isUpper = (at: number): boolean => {
    const code = text.charCodeAt(at);
    return code < 128 ? code >= 65 && code <= 90 : UPPER.test(text[at]);
  };
  const casings = new Uint8Array(starts.length);
  for (let i = 0; i < starts.length;) {
    const [first, lineEnd] = [i, text.indexOf('\n', starts[i]) >>> 0];
    let capitals = 0;
    for (; starts[i] < lineEnd; i++) {
      const isAcronym = ends[i] > starts[i] + 1 && isUpper(starts[i] + 1);
      if (!isAcronym && !isUpper(starts[i])) continue;
      casings[i] = !isAcronym && (i === first || SENTENCE_END.test(gapAt(passage, i))) ? EITHER : CAPITAL;
      capitals++;
    }
    if (i - first >= HEADLINE.words && capitals >= HEADLINE.share * (i - first)) casings.fill(EITHER, first, i);
  }
  return casings;
}

/** A phrase has a capital when any of its words has. */
export function classifyCasing(casings: Uint8Array, first: number, last: number): number {
  let casing = casings[first];
  for (let i = first + 1; i <= last; i++) casing = Math.max(casing, casings[i]);
  return casing;
}
