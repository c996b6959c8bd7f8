import { normaliseTags } from '../core/tag.ts';

/** What some scripts write inside a word: zero-width joiners, Hebrew and Tibetan marks, middle dots, wave dashes. */
const JOINERS = '\u200c\u200d\u05be\u05f3\u05f4\u0f0b\u0f0c\u00b7\u30fb\u30a0\u3003\u309b\u309c\u301c\uff5e\ua67e';
const WORD = String.raw`\p{L}\p{M}\p{Nd}_`;

/** An address with a scheme, or a host name with a path or `www.`. It runs to the next space or CJK full stop. */
const ADDRESS = /(?::\/\/|\bwww\.|\.[a-z]{2,24}(?::\d{1,5})?[/?])[^\s<>"、。]*/giu;

/** A sign that follows no word (an emoji's variation selector is none) and starts no entity, and is not a keycap. */
const SIGN = String.raw`(?<![${WORD}&=](?<![\ufe0e\ufe0f\u20e3]))[#＃](?![\ufe0f\u20e3])`;
const HASHTAG = new RegExp(`${SIGN}([${WORD}](?:[${JOINERS}]*[${WORD}])*)([#＃]|://)?`, 'gu');

/** The distinct hashtags of a post, normalised. As on Twitter and Mastodon, `#1` and `#a#b` hold none. */
export function extractHashtags(text: string): string[] {
  const matches = [...text.replaceAll(ADDRESS, '://').matchAll(HASHTAG)];
  return normaliseTags(matches.filter(([, name, runsOn]) => !runsOn && /\p{L}/u.test(name)).map(([, name]) => name));
}
