import { find } from '../../core/strings.ts';
import { addWord, type Passage } from '../passage.ts';
import { extend, hasRow, type Lexicon } from '../phrases.ts';
import { isStopWord } from '../../core/terms.ts';
import { forEachWord } from '../../core/words.ts';

/** Where `ClimateChange`, `NASAMission` and `Olympics2024` divide. */
const CASE_BOUNDARY = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L}{3})(?=\d)/u;
const RUN_TOGETHER = /^\p{L}{5,48}$/u;
/** Almost any word can be cut into shorter pieces than this on average, as `carpet` into `car` and `pet`. */
const MIN_MEAN_LENGTH = 4;
const MIN_LENGTH = 3;

/** Adds a word of a tag to a passage: whole if the knowledge base knows it, and otherwise as the words that it joins. */
export function addTagWord(lexicon: Lexicon, passage: Passage, word: string, start: number, end: number): void {
  const known = find(lexicon.words, word);
  const parts = hasRow(lexicon.senses, known) ? [] : passage.text.slice(start, end).split(CASE_BOUNDARY);
  if (parts.length > 1) {
    for (const part of parts) {
      forEachWord(part, (piece, from, to) => addTagWord(lexicon, passage, piece, start + from, start + to));
      start += part.length;
    }
    return;
  }
  const isSplittable = known < 0 && word.length === end - start && RUN_TOGETHER.test(word);
  const pieces = isSplittable && split(lexicon, word);
  if (!pieces) return addWord(passage, word, start, end);
  for (const piece of pieces) addWord(passage, piece, start, (start += piece.length));
}

/** Word segmentation by dynamic programming: the words of the fewest known phrases that spell `word`. */
function split(lexicon: Lexicon, word: string): string[] | undefined {
  // By position: the best way found to spell the word up to there.
  const best: ({ phrases: number; words: string[] } | undefined)[] = [{ phrases: 0, words: [] }];
  function extendFrom(at: number, phrases: number, words: string[], prefix?: number): void {
    for (let end = at + 1; end <= word.length; end++) {
      const piece = word.slice(at, end);
      const found = find(lexicon.words, piece);
      const phrase = prefix === undefined ? found : extend(lexicon, prefix, found);
      const isWord = (found >= 0 && piece.length >= MIN_LENGTH) || (piece.length > 1 && isStopWord(piece));
      const isWhole = prefix === undefined ? isWord : hasRow(lexicon.senses, phrase);
      if (isWhole && phrases < (best[end]?.phrases ?? Infinity)) best[end] = { phrases, words: [...words, piece] };
      if (hasRow(lexicon.longer, phrase)) extendFrom(end, phrases, [...words, piece], phrase);
    }
  }
  // `best[at]` is final by the time it is visited, as it depends only on earlier positions.
  for (let at = 0; at < word.length; at++) if (best[at]) extendFrom(at, best[at]!.phrases + 1, best[at]!.words);
  const found = best[word.length];
  return found && word.length >= MIN_MEAN_LENGTH * found.phrases ? found.words : undefined;
}
