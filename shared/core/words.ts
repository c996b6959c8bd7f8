// Letters and digits, with inner apostrophes and the endings of `c++` and `c#`. A longer run than any word is cut.
const WORD =
  /[\p{L}\p{N}][\p{L}\p{N}\p{M}]{0,99}(?:['’]\p{L}{1,20}\p{M}?)?(?:(?<=\b[a-zA-Z])(?:\+\+|#)(?![\p{L}\p{N}]))?/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

/** Latin letters that Unicode does not decompose, as people type them without. */
const SPELLED: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i' };

const [GAP, LOWER, UPPER, OTHER] = [0, 1, 2, 4];
const PLAIN = LOWER | UPPER;
/** By character code, with 128 for all beyond ASCII. Digits count as lower case, and `OTHER` needs the pattern. */
const KINDS = new Uint8Array(129).map((_, code) => {
  const character = String.fromCharCode(code);
  if (/[a-z\d]/.test(character)) return LOWER;
  if (/[A-Z]/.test(character)) return UPPER;
  return /['+#\x80]/.test(character) ? OTHER : GAP;
});

type Visit = (word: string, start: number, end: number) => void;

let segmenter: Intl.Segmenter | undefined;

/**
 * Visits the words of a text in any script, in the form in which they are compared: lower case, without Latin or Greek
 * accents or a possessive ending. `start` and `end` are positions in `text`, in UTF-16 units.
 */
export function forEachWord(text: string, visit: Visit): void {
  // Most words are plain ASCII, which this loop reads several times faster than the pattern does.
  for (let start = 0, end = 0; start < text.length; start = Math.max(end, start + 1)) {
    let kind = GAP;
    let seen = 0;
    for (end = start; end < text.length && (kind = KINDS[Math.min(text.charCodeAt(end), 128)]) & PLAIN; end++) {
      seen |= kind;
    }
    if (kind === OTHER || end - start > 100) end = visitAny(text, start, visit);
    else if (seen) visit(seen & UPPER ? text.slice(start, end).toLowerCase() : text.slice(start, end), start, end);
  }
}

/** Visits the next run of letters from a position on, and returns where it ends. */
function visitAny(text: string, from: number, visit: Visit): number {
  WORD.lastIndex = from;
  const match = WORD.exec(text);
  if (!match) return text.length;
  const [run, start] = [match[0], match.index];
  if (!UNSPACED.test(run)) visit(fold(run), start, start + run.length);
  else {
    segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
    for (const { segment, index, isWordLike } of segmenter.segment(run)) {
      if (isWordLike) visit(fold(segment), start + index, start + index + segment.length);
    }
  }
  return start + run.length;
}

function fold(word: string): string {
  return word
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll(/(?<=[\p{sc=Latin}\p{sc=Greek}])\p{M}+/gu, '')
    .replaceAll(/[ßæœøłđı]/g, (letter) => SPELLED[letter])
    .replace('’', "'")
    .replace(/'s$/, '')
    .normalize('NFC');
}
