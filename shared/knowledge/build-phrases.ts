import { columnsOf, sparseOf } from '../arrays/sparse.ts';
import { dictionaryOf, Numbering } from '../arrays/strings.ts';
import { isStopWord, stem } from '../words/terms.ts';
import { wordsOf } from '../words/words.ts';
import type { Articles } from './articles.ts';
import { countOccurrences } from './link-probability.ts';
import { beginningsOf, CASINGS, EITHER, keyOf, type Phrases } from './phrases.ts';
import type { Tables } from './tables.ts';

const MAX_WORDS = 10;
/** Milne and Witten's: a rarer sense is never the right guess. */
const MIN_COMMONNESS = 0.02;
const NO_ARTICLE = -1;

interface Sense {
  article: number;
  /** Links that the table of anchors lists, and links in the texts. They may be the same ones, so the larger counts. */
  listed: number;
  linked: number;
  /** Whether the phrase is the title of the article or of a redirect to it, which counts as one link. */
  named: number;
  /** Evidence that the phrase has a capital when it means this, and that it has none. */
  capital: number;
  lower: number;
}

const linksTo = ({ listed, linked, named }: Sense): number => Math.max(listed, linked) + named;

export async function buildPhrases(tables: Tables, articles: Articles): Promise<Phrases> {
  const senses = await readSenses(tables, articles);
  const keys = new Numbering();
  const begun: number[] = [];
  for (const key of senses.keys()) keys.of(key);
  for (const key of senses.keys())
    for (const beginning of beginningsOf(key).slice(0, -1)) begun.push(keys.of(beginning));
  const continues = new Uint8Array(keys.list.length);
  for (const phrase of begun) continues[phrase] = 1;

  const lists = [...senses.values()];
  const matrix = sparseOf(keys.list.length, articles.titles.length, (phrase, into) => {
    const total = lists[phrase]?.reduce((sum, sense) => sum + linksTo(sense), 0);
    for (const sense of lists[phrase] ?? []) {
      const commonness = linksTo(sense) / total;
      if (sense.article !== NO_ARTICLE && commonness >= MIN_COMMONNESS) into.add(sense.article, commonness);
    }
  });
  const capitals = Float32Array.from(
    lists.flatMap((list, phrase) =>
      Array.from(columnsOf(matrix, phrase), (article) => {
        const { capital, lower } = list.find((sense) => sense.article === article)!;
        return (capital + 0.5) / (capital + lower + 1);
      }),
    ),
  );
  const found = { keys: dictionaryOf(keys.list), continues, senses: matrix, capitals };
  const linkProbability = await countOccurrences(tables, found);

  const stems = new Map<string, number>();
  for (const [phrase, list] of lists.entries()) {
    const key = keys.list[phrase];
    if (!/^[a-z]{3,}$/.test(key) || isStopWord(key) || list.every(({ capital, lower }) => capital > lower)) continue;
    const rival = stems.get(stem(key));
    if (rival === undefined || key.length < keys.list[rival].length) stems.set(stem(key), phrase);
  }
  return {
    ...found,
    linkProbability,
    stems: dictionaryOf([...stems.keys()]),
    stemmed: Uint32Array.from(stems.values()),
  };
}

async function readSenses(tables: Tables, { numbers }: Articles): Promise<Map<string, Sense[]>> {
  const senses = new Map<string, Sense[]>();
  function add(surface: string, article: number, kind: 'listed' | 'linked' | 'named', count: number): void {
    const key = keyOf(surface);
    if (!senses.has(key)) {
      if (article === NO_ARTICLE || !/\p{L}/u.test(key) || wordsOf(key).length > MAX_WORDS) return;
      senses.set(key, []);
    }
    const list = senses.get(key)!;
    let sense = list.find((known) => known.article === article);
    if (!sense) list.push((sense = { article, listed: 0, linked: 0, named: 0, capital: 0, lower: 0 }));
    sense[kind] = kind === 'named' ? 1 : sense[kind] + count;
    // Every title starts with a capital, so only its other letters tell.
    if (kind !== 'named') sense[/\p{Lu}/u.test(surface) ? 'capital' : 'lower'] += count;
    else if (/.\p{Lu}/u.test(surface)) sense.capital += count;
  }
  for (const [title, article] of numbers) add(title.replace(/ \([^()]*\)$/, ''), article, 'named', 1);
  for await (const [surface, title, count] of tables.anchors()) {
    add(surface, numbers.get(title) ?? NO_ARTICLE, 'listed', count);
  }
  for await (const { text, mentions } of tables.texts()) {
    for (const [start, end, title] of mentions)
      add(text.slice(start, end), numbers.get(title) ?? NO_ARTICLE, 'linked', 1);
  }
  return senses;
}
