import { forEachWord } from '../words/words.ts';
import type { Articles } from './articles.ts';
import { detached, keyOf } from './phrases.ts';
import type { Tables } from './tables.ts';

/** Stands for every article that is not kept. */
export const NO_ARTICLE = -1;

const MAX_WORDS = 12;
const MAX_VOCABULARY = 1_000_000;
/** A word that the texts use this often is a word in its own right, and not two run together. */
const MIN_USES = 3;

/** The evidence that a phrase means an article. */
export interface Sense {
  article: number;
  /** Links that the table of anchors lists, and links in the texts. */
  listed: number;
  linked: number;
  /** 1 when the phrase is the title of the article, or of a redirect to it. */
  named: number;
  /** How often the phrase had a capital when it meant this, and how often it had none. */
  capital: number;
  lower: number;
}

/** The listed links may be those of the texts, so the larger number counts. A title counts as one more. */
export function evidenceOf({ listed, linked, named }: Sense): number {
  return Math.max(listed, linked) + named;
}

/** The senses of every phrase by its key, and an empty list for each ordinary word of the texts. */
export async function readSenses(tables: Tables, { numbers }: Articles): Promise<Map<string, Sense[]>> {
  const senses = new Map<string, Sense[]>();
  function add(surface: string, title: string, kind: 'listed' | 'linked' | 'named', count: number): void {
    const [key, article] = [keyOf(surface), numbers.get(title) ?? NO_ARTICLE];
    let list = senses.get(key);
    if (!list) {
      const longest = article !== NO_ARTICLE ? MAX_WORDS : kind === 'listed' ? 1 : 0;
      if (!/\p{L}/u.test(key) || key.split(' ').length > longest) return;
      senses.set(detached(key), (list = []));
    }
    let sense = list.find((known) => known.article === article);
    if (!sense) list.push((sense = { article, listed: 0, linked: 0, named: 0, capital: 0, lower: 0 }));
    sense[kind] = kind === 'named' ? 1 : sense[kind] + count;
    // Every title starts with a capital, so only its other letters tell.
    if (kind !== 'named') sense[/\p{Lu}/u.test(surface) ? 'capital' : 'lower'] += count;
    else if (/.\p{Lu}/u.test(surface)) sense.capital += count;
  }

  for (const title of numbers.keys()) add(title.replace(/ \([^()]*\)$/, ''), title, 'named', 1);
  for await (const [surface, title, count] of tables.anchors()) add(surface, title, 'listed', count);
  const uses = new Map<string, number>();
  for await (const { text, mentions } of tables.texts()) {
    for (const [start, end, title] of mentions) add(text.slice(start, end), title, 'linked', 1);
    if (uses.size > MAX_VOCABULARY) continue;
    forEachWord(text, (word) => {
      const count = uses.get(word);
      uses.set(count ? word : detached(word), (count ?? 0) + 1);
    });
  }
  for (const [word, count] of uses) if (count >= MIN_USES && !senses.has(word)) senses.set(word, []);
  return senses;
}
