// Letters and digits, with inner apostrophes and the endings of `c++` and `c#`. A longer run than any word is cut.
const WORD =
  /[\p{L}\p{N}][\p{L}\p{N}\p{M}]{0,99}(?:['’]\p{L}{1,20}\p{M}?)?(?:(?<=\b[a-zA-Z])(?:\+\+|#)(?![\p{L}\p{N}]))?/gu;
const PLAIN = /^[\w+#]+$/;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

let segmenter: Intl.Segmenter | undefined;

/**
 * Visits the words of a text in any script, in the form in which they are compared: lower case, without Latin or Greek
 * accents or a possessive ending. `start` and `end` are positions in `text`, in UTF-16 units.
 */
export function forEachWord(text: string, visit: (word: string, start: number, end: number) => void): void {
  for (let match, end = 0; (WORD.lastIndex = end), (match = WORD.exec(text));) {
    const [run] = match;
    const start = match.index;
    end = start + run.length;
    if (PLAIN.test(run)) visit(run.toLowerCase(), start, end);
    else if (!UNSPACED.test(run)) visit(fold(run), start, end);
    else {
      segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
      for (const { segment, index, isWordLike } of segmenter.segment(run)) {
        if (isWordLike) visit(fold(segment), start + index, start + index + segment.length);
      }
    }
  }
}

export function wordsOf(text: string): string[] {
  const words: string[] = [];
  forEachWord(text, (word) => words.push(word));
  return words;
}

function fold(word: string): string {
  return word
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll(/(?<=[\p{sc=Latin}\p{sc=Greek}])\p{M}+/gu, '')
    .replace('’', "'")
    .replace(/'s$/, '')
    .normalize('NFC');
}
