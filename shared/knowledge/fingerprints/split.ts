import { find } from '../../core/strings.ts';
import { addWord, type Passage } from '../passage.ts';
import { extend, hasRow, type Lexicon } from '../phrases.ts';
import { isStopWord } from '../../core/terms.ts';
import { forEachWord } from '../../core/words.ts';

/** Where `ClimateChange`, `NASAMission` and `Olympics2024` divide. */
const HUMP = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L}{3})(?=\d)/u;
const RUN_TOGETHER = /^\p{L}{5,48}$/u;
/** Almost any word can be cut into shorter pieces than this on average, as `carpet` into `car` and `pet`. */
const MIN_MEAN_LENGTH = 4;
const MIN_LENGTH = 3;

/** Adds a word of a tag to a passage: whole if the knowledge base knows it, and otherwise as the words that it joins. */
export function addTagWord(lexicon: Lexicon, passage: Passage, word: string, start: number, end: number): void {
  const known = find(lexicon.words, word);
  const humps = hasRow(lexicon.senses, known) ? [] : passage.text.slice(start, end).split(HUMP);
  if (humps.length > 1) {
    for (const hump of humps) {
      forEachWord(hump, (piece, from, to) => addTagWord(lexicon, passage, piece, start + from, start + to));
      start += hump.length;
    }
    return;
  }
  const isSplittable = known < 0 && word.length === end - start && RUN_TOGETHER.test(word);
  const pieces = isSplittable && split(lexicon, word);
  if (!pieces) return addWord(passage, word, start, end);
  for (const piece of pieces) addWord(passage, piece, start, (start += piece.length));
}

/** The words of the fewest known phrases that spell `word`. */
function split(lexicon: Lexicon, word: string): string[] | undefined {
  // By position: the best way found to spell the word up to there.
  const best: ({ phrases: number; words: string[] } | undefined)[] = [{ phrases: 0, words: [] }];
  function readOn(at: number, phrases: number, words: string[], begun?: number): void {
    for (let end = at + 1; end <= word.length; end++) {
      const piece = word.slice(at, end);
      const found = find(lexicon.words, piece);
      const phrase = begun === undefined ? found : extend(lexicon, begun, found);
      const isWord = (found >= 0 && piece.length >= MIN_LENGTH) || (piece.length > 1 && isStopWord(piece));
      const isWhole = begun === undefined ? isWord : hasRow(lexicon.senses, phrase);
      if (isWhole && phrases < (best[end]?.phrases ?? Infinity)) best[end] = { phrases, words: [...words, piece] };
      if (hasRow(lexicon.longer, phrase)) readOn(end, phrases, [...words, piece], phrase);
    }
  }
  // An entry is final by the time it is visited, as it depends only on those before it.
  for (let at = 0; at < word.length; at++) if (best[at]) readOn(at, best[at]!.phrases + 1, best[at]!.words);
  const found = best[word.length];
  return found && word.length >= MIN_MEAN_LENGTH * found.phrases ? found.words : undefined;
}
