import { forEachWord } from '../core/words.ts';
import type { Articles } from './articles.ts';
import { copyString, normalisePhrase } from './phrases.ts';
import type { Tables } from './tables.ts';

/** Stands for every article that is not kept. */
export const NO_ARTICLE = -1;

const MAX_WORDS = 12;
/** A limit on the articles is also one on the phrases, which would otherwise fill most of a large knowledge base. */
const PHRASES_PER_ARTICLE = 5;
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

/** The anchor table may count the same links as the texts, so the larger count is taken. A title adds one. */
export function countEvidence({ listed, linked, named }: Sense): number {
  return Math.max(listed, linked) + named;
}

/** The senses of every phrase by its key, and an empty list for each ordinary word of the texts. */
export async function readSenses(tables: Tables, { titles, numbers, limit }: Articles): Promise<Map<string, Sense[]>> {
  const senses = new Map<string, Sense[]>();
  const most = PHRASES_PER_ARTICLE * limit;
  const own = new Set(titles.map((title) => normalisePhrase(stripQualifier(title))));
  function add(surface: string, title: string, kind: 'listed' | 'linked' | 'named', count: number): void {
    const [key, article] = [normalisePhrase(surface), numbers.get(title) ?? NO_ARTICLE];
    let list = senses.get(key);
    if (!list) {
      const longest = article !== NO_ARTICLE ? MAX_WORDS : kind === 'listed' ? 1 : 0;
      if (!/\p{L}/u.test(key) || key.split(' ').length > longest) return;
      if (senses.size >= 2 * most) prune(senses, most, own);
      senses.set(copyString(key), (list = []));
    }
    let sense = list.find((known) => known.article === article);
    if (!sense) list.push((sense = { article, listed: 0, linked: 0, named: 0, capital: 0, lower: 0 }));
    sense[kind] = kind === 'named' ? 1 : sense[kind] + count;
    // Every title starts with a capital, so only a later capital marks a proper name.
    if (kind !== 'named') sense[/\p{Lu}/u.test(surface) ? 'capital' : 'lower'] += count;
    else if (/.\p{Lu}/u.test(surface)) sense.capital += count;
  }

  for (const title of numbers.keys()) add(stripQualifier(title), title, 'named', 1);
  for await (const [surface, title, count] of tables.anchors()) add(surface, title, 'listed', count);
  const uses = new Map<string, number>();
  for await (const { text, mentions } of tables.texts()) {
    for (const [start, end, title] of mentions) add(text.slice(start, end), title, 'linked', 1);
    if (uses.size > MAX_VOCABULARY) continue;
    forEachWord(text, (word) => {
      const count = uses.get(word);
      uses.set(count ? word : copyString(word), (count ?? 0) + 1);
    });
  }
  prune(senses, most, own);
  for (const [word, count] of uses) if (count >= MIN_USES && !senses.has(word)) senses.set(word, []);
  return senses;
}

/** `Mercury (planet)` becomes `Mercury`. */
function stripQualifier(title: string): string {
  return title.replace(/ \([^()]*\)$/, '');
}

/** Keeps at most `most` phrases: those in `kept`, and then those with the most evidence. */
function prune(senses: Map<string, Sense[]>, most: number, kept: ReadonlySet<string>): void {
  if (senses.size <= most) return;
  const evidence = Float64Array.from(senses, ([key, list]) =>
    kept.has(key) ? Infinity : list.reduce((sum, sense) => sum + countEvidence(sense), 0),
  );
  const floor = evidence.toSorted()[senses.size - most - 1];
  [...senses.keys()].forEach((key, i) => evidence[i] <= floor && senses.delete(key));
}
