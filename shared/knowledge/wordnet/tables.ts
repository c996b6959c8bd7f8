import { NO_TABLES, type Tables } from '../tables.ts';
import type { TopicMap } from '../topic-map.ts';
import { MODERN_TERMS } from './modern-terms.ts';
import { readSynsets, readWordSenses, type Synset, type WordNetFiles, type WordSense } from './synsets.ts';
import { WORDNET_TOPICS } from './topics.ts';

type Pair = [string, string];
type Anchor = [surface: string, article: string, count: number];

/** How much a modern term counts against the tagged uses of a word's older meanings. */
const MODERN_USES = 2;
/** A word that the tagged texts use this often is taken to be worth a link half of the time. */
const COMMON_USES = 150;

export const WORDNET_MAP: TopicMap = Object.fromEntries(Object.keys(WORDNET_TOPICS).map((topic) => [topic, [topic]]));

/**
 * WordNet as a wiki. Each noun under a topic is an article. One that has kinds, or that is the domain of other words, is
 * also a category. Verbs and adjectives link to the nouns that they belong with.
 */
export function wordNetTables(files: WordNetFiles): Tables {
  const synsets = readSynsets(files);
  const senses = readWordSenses(files);
  const parents = topicalNouns(synsets, headsOf(senses));
  const titles = titlesOf(synsets, parents);
  const categories = new Set([...parents.values()].flat());
  const nameOf = (id: string): string => titles.get(id) ?? id;
  const links = (keep: (id: string) => boolean): Pair[] =>
    [...parents].flatMap(([id, above]) => (keep(id) ? above.map((parent): Pair => [nameOf(id), nameOf(parent)]) : []));
  const terms = modernTerms();

  return {
    ...NO_TABLES,
    categories: () => [
      ...Object.entries(WORDNET_TOPICS).flatMap(([topic, below]) =>
        Object.keys(below).map((name): Pair => [name, topic]),
      ),
      ...links((id) => categories.has(id)),
    ],
    articles: () => [
      ...links((id) => !categories.has(id)),
      ...[...categories].filter((id) => titles.has(id)).map((id): Pair => [nameOf(id), nameOf(id)]),
      ...terms.map(({ title, subtopic }): Pair => [title, subtopic]),
    ],
    *anchors() {
      for (const { title, names } of terms) for (const name of names) yield [name, title, MODERN_USES] satisfies Anchor;
      for (const { lemma, synset, rank, uses } of senses) {
        const noun = synset[0] === 'n' ? synset : nounFor(synsets.get(synset), titles);
        const written = synsets.get(synset)?.words.find((word) => word.toLowerCase() === lemma) ?? lemma;
        yield [written, titles.get(noun) ?? '', uses + 2 / rank] satisfies Anchor;
      }
    },
    *phrases() {
      const uses = new Map<string, number>();
      for (const sense of senses) if (sense.uses) uses.set(sense.lemma, (uses.get(sense.lemma) ?? 0) + sense.uses);
      for (const [lemma, count] of uses) yield [lemma, 1 / (1 + (count / COMMON_USES) ** 2)];
    },
  };
}

/** The subtopics that each synset heads. */
function headsOf(senses: readonly WordSense[]): Map<string, string[]> {
  const nouns = new Map<string, string>();
  for (const { lemma, rank, synset } of senses)
    if (synset[0] === 'n') nouns.set(rank > 1 ? `${lemma}#${rank}` : lemma, synset);
  const heads = new Map<string, string[]>();
  for (const [subtopic, names] of Object.values(WORDNET_TOPICS).flatMap(Object.entries<string>)) {
    for (const name of names.split(' ')) {
      const id = nouns.get(name);
      if (!id) throw new Error(`WordNet has no noun ${name}`);
      heads.set(id, [...(heads.get(id) ?? []), subtopic]);
    }
  }
  return heads;
}

/** The nouns under a subtopic, each with what it is directly under: subtopics, hypernyms and domains. */
function topicalNouns(synsets: Map<string, Synset>, heads: Map<string, string[]>): Map<string, string[]> {
  const found = new Map<string, string[]>();
  function parentsOf(id: string): string[] {
    if (!found.has(id)) {
      found.set(id, heads.get(id) ?? []);
      const above = synsets.get(id)!.pointers.filter(({ symbol, target }) => /^[@;]/.test(symbol) && target[0] === 'n');
      if (!heads.has(id))
        found.set(
          id,
          above.map(({ target }) => target).filter((parent) => parentsOf(parent).length),
        );
    }
    return found.get(id)!;
  }
  for (const id of synsets.keys()) if (id[0] === 'n') parentsOf(id);
  return new Map([...found].filter(([, parents]) => parents.length));
}

/** A noun's first word, with its hypernym where that word has other meanings, as in `bank (slope)`. */
function titlesOf(synsets: Map<string, Synset>, parents: Map<string, string[]>): Map<string, string> {
  const wordOf = (id: string): string => synsets.get(id)?.words[0].replaceAll('_', ' ') ?? id.toLowerCase();
  const taken = new Set(Object.entries(WORDNET_TOPICS).flatMap(([topic, below]) => [topic, ...Object.keys(below)]));
  const titles = new Map<string, string>();
  for (const [word, ids] of Map.groupBy(parents.keys(), wordOf)) {
    for (const id of ids) {
      const kind = wordOf(parents.get(id)![0]);
      let title = ids.length > 1 || taken.has(word) ? `${word} (${kind})` : word;
      for (let copy = 2; taken.has(title); copy++) title = `${word} (${kind} ${copy})`;
      taken.add(title);
      titles.set(id, title);
    }
  }
  return titles;
}

/** The noun that a verb or an adjective is derived from or pertains to, or else its domain. */
function nounFor(synset: Synset | undefined, titles: Map<string, string>): string {
  const nouns = synset?.pointers.filter(({ target }) => titles.has(target)) ?? [];
  return (
    (nouns.find(({ symbol }) => symbol === '\\') ?? nouns.find(({ symbol }) => symbol === '+') ?? nouns[0])?.target ??
    ''
  );
}

function modernTerms(): { title: string; names: string[]; subtopic: string }[] {
  return Object.entries(MODERN_TERMS).flatMap(([subtopic, list]) =>
    list.split(/,\s+/).map((term) => {
      const [title, ...others] = term.split('=');
      return { title, names: [title.replace(/ \(.*/, ''), ...others], subtopic };
    }),
  );
}
