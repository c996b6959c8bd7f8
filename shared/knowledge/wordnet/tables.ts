import { NO_TABLES, type Tables } from '../tables.ts';
import type { TopicMap } from '../topic-map.ts';
import { parseModernTerms } from './modern-terms.ts';
import { readSynsets, readWordSenses, type Synset, type WordNetFiles, type WordSense } from './synsets.ts';
import { WORDNET_TOPICS } from './topics.ts';

type Pair = [string, string];
type Anchor = [surface: string, article: string, count: number];

/** The odds of a modern term against all of a word's older meanings. */
const ODDS = { usual: 2, other: 0.3 };
/** The weight of a verb or an adjective relative to a noun. Most tags are nouns. */
const NOT_NOUN = 0.25;
/** A word that the tagged texts use this often is taken to be worth a link half of the time. */
const COMMON_USES = 60;
/** Texts name days, months and hours in passing, so these are seldom worth a link. */
const IN_PASSING = 0.002;
/** Nouns that are far more often the past of a verb, which WordNet does not list. */
const PAST_TENSES =
  'bit bore broke drove fell felt found ground lay led left lit lost met ran rose sat saw shot spoke stole won'.split(
    ' ',
  );
const TIMES = new Set(['Calendar', 'Timekeeping']);

export const WORDNET_MAP: TopicMap = Object.fromEntries(Object.keys(WORDNET_TOPICS).map((topic) => [topic, [topic]]));

/**
 * WordNet as a wiki. Each noun under a topic is an article. One that has kinds, or that is the domain of other words, is
 * also a category. Verbs and adjectives link to the nouns that they belong with.
 */
export function buildWordNetTables(files: WordNetFiles): Tables {
  const synsets = readSynsets(files);
  const senses = readWordSenses(files);
  const parents = findTopicalNouns(synsets, findHeads(senses));
  const terms = parseModernTerms();
  const titles = assignTitles(
    synsets,
    senses,
    parents,
    terms.map(({ title }) => title),
  );
  const categories = new Set([...parents.values()].flat());
  const getTitle = (id: string): string => titles.get(id) ?? id;
  const links = (keep: (id: string) => boolean): Pair[] =>
    [...parents].flatMap(([id, above]) =>
      keep(id) ? above.map((parent): Pair => [getTitle(id), getTitle(parent)]) : [],
    );
  const evidence = new Map<string, number>();
  for (const sense of senses) evidence.set(sense.lemma, (evidence.get(sense.lemma) ?? 0) + estimateFrequency(sense));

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
      ...[...categories].filter((id) => titles.has(id)).map((id): Pair => [getTitle(id), getTitle(id)]),
      ...terms.map(({ title, subtopic }): Pair => [title, subtopic]),
    ],
    *anchors() {
      for (const { title, names } of terms) {
        for (const { name, isUsual } of names) {
          const older = evidence.get(name.toLowerCase().replaceAll(' ', '_')) ?? 1;
          yield [name, title, older * (isUsual ? ODDS.usual : ODDS.other)] satisfies Anchor;
        }
      }
      // Such names as `the Street` and `the City` would take every street and city.
      for (const sense of senses.filter(({ lemma }) => !lemma.startsWith('the_'))) {
        const { words = [], pointers = [] } = synsets.get(sense.synset) ?? {};
        const title =
          sense.synset[0] === 'n' ? titles.get(sense.synset) : findRelatedNoun(sense.lemma, pointers, titles);
        const written = words.find((word) => word.toLowerCase() === sense.lemma) ?? sense.lemma;
        yield [written, title ?? '', estimateFrequency(sense)] satisfies Anchor;
      }
    },
    *phrases() {
      const uses = new Map<string, number>();
      for (const sense of senses) if (sense.uses) uses.set(sense.lemma, (uses.get(sense.lemma) ?? 0) + sense.uses);
      for (const [lemma, count] of uses) yield [lemma, 1 / (1 + (count / COMMON_USES) ** 2)];
      for (const past of PAST_TENSES) yield [past, IN_PASSING];
      const isTime = (id: string): boolean => TIMES.has(id) || (parents.get(id) ?? []).some(isTime);
      for (const { lemma, synset, rank } of senses) if (rank <= 2 && isTime(synset)) yield [lemma, IN_PASSING];
    },
  };
}

/** WordNet's sense counts are sparse, so they are smoothed by the sense's rank. */
function estimateFrequency({ synset, rank, uses }: WordSense): number {
  return (uses + 6 / rank) * (synset[0] === 'n' ? 1 : NOT_NOUN);
}

/** The subtopics that each synset heads. */
function findHeads(senses: readonly WordSense[]): Map<string, string[]> {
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
function findTopicalNouns(synsets: Map<string, Synset>, heads: Map<string, string[]>): Map<string, string[]> {
  const found = new Map<string, string[]>();
  function findParents(id: string): string[] {
    if (!found.has(id)) {
      found.set(id, heads.get(id) ?? []);
      const above = synsets.get(id)!.pointers.filter(({ symbol, target }) => /^[@;]/.test(symbol) && target[0] === 'n');
      if (!heads.has(id))
        found.set(
          id,
          above.map(({ target }) => target).filter((parent) => findParents(parent).length),
        );
    }
    return found.get(id)!;
  }
  for (const id of synsets.keys()) if (id[0] === 'n') findParents(id);
  return new Map([...found].filter(([, parents]) => parents.length));
}

/** A noun's first word, with its hypernym unless it is that word's commonest meaning, as in `bank (slope)`. */
function assignTitles(
  synsets: Map<string, Synset>,
  senses: readonly WordSense[],
  parents: Map<string, string[]>,
  reserved: string[],
): Map<string, string> {
  const getFirstWord = (id: string): string => synsets.get(id)!.words[0].replaceAll('_', ' ');
  const taken = new Set([
    ...reserved,
    ...Object.entries(WORDNET_TOPICS).flatMap(([topic, below]) => [topic, ...Object.keys(below)]),
  ]);
  const titles = new Map<string, string>();
  for (const { lemma, synset: id, rank } of senses) {
    if (!parents.has(id) || titles.has(id) || synsets.get(id)!.words[0].toLowerCase() !== lemma) continue;
    const hypernym = synsets.get(id)!.pointers.find(({ symbol }) => symbol[0] === '@')!;
    const [word, kind] = [getFirstWord(id), getFirstWord(hypernym.target)];
    let title = rank > 1 || taken.has(word) ? `${word} (${kind})` : word;
    for (let copy = 2; taken.has(title); copy++) title = `${word} (${kind} ${copy})`;
    taken.add(title);
    titles.set(id, title);
  }
  return titles;
}

/** The noun that a verb or an adjective pertains to, or that names the same thing (`cooking`, not `cooker`), or its domain. */
function findRelatedNoun(lemma: string, pointers: Synset['pointers'], titles: Map<string, string>): string | undefined {
  const nouns = (kind: string): string[] =>
    pointers.flatMap(({ symbol, target }) => (symbol === kind && titles.get(target)) || []);
  const isSame = (title: string): boolean => title.startsWith(lemma.slice(0, 4)) && !/^\S+[eo]r( |$)/.test(title);
  return nouns('\\')[0] ?? nouns('+').find(isSame) ?? nouns(';c')[0];
}
