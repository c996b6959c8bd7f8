import { type SparseMatrix, buildMatrix } from '../core/sparse-matrix.ts';
import { buildDictionary, Numbering } from '../core/strings.ts';
import { isStopWord, stem } from '../core/terms.ts';
import type { Articles } from './articles.ts';
import { computeLinkProbabilities } from './link-probability.ts';
import { hasRow, type Phrases } from './phrases.ts';
import { countEvidence, NO_ARTICLE, readSenses, type Sense } from './senses.ts';
import type { Tables } from './tables.ts';

/** Milne and Witten's threshold: a rarer sense is not worth considering, unless the phrase is its title. */
const MIN_COMMONNESS = 0.02;

export async function buildPhrases(tables: Tables, articles: Articles): Promise<Phrases> {
  const byKey = await readSenses(tables, articles);
  const { keys, words, longer } = buildTrie([...byKey.keys()]);
  const lists = keys.map((key) => byKey.get(key) ?? []);
  const senses = buildMatrix(keys.length, articles.titles.length, (phrase, into) => {
    const total = lists[phrase].reduce((sum, sense) => sum + countEvidence(sense), 0);
    for (const sense of lists[phrase]) {
      const commonness = countEvidence(sense) / total;
      if (sense.article !== NO_ARTICLE && (commonness >= MIN_COMMONNESS || sense.named))
        into.add(sense.article, commonness);
    }
  });
  const capitals = new Float32Array(senses.index.length);
  lists.forEach((list, phrase) => {
    for (let i = senses.start[phrase]; i < senses.start[phrase + 1]; i++) {
      const { capital, lower } = list.find(({ article }) => article === senses.index[i])!;
      capitals[i] = (capital + 0.5) / (capital + lower + 1);
    }
  });
  const lexicon = { words: buildDictionary(words), longer, senses, ...indexStems(words, lists, senses) };
  // A phrase that is linked, but only to articles that are not kept, must not be taken for another with its stem.
  const isLinkable = (phrase: number): boolean =>
    !keys[phrase].split(' ').every(isStopWord) && (!lists[phrase].length || hasRow(senses, phrase));
  return {
    ...lexicon,
    capitals,
    linkProbability: await computeLinkProbabilities(tables, articles, lexicon, isLinkable),
  };
}

/** A trie over words. Its nodes are numbered with the single words first, and then the longer prefixes. */
function buildTrie(phrases: readonly string[]): { keys: string[]; words: string[]; longer: SparseMatrix } {
  const keys = new Numbering();
  const split = phrases.map((key) => key.split(' ').map((word) => keys.intern(word)));
  const words = [...keys.list];
  const steps: [word: number, phrase: number][][] = [];
  for (const numbers of split) {
    numbers.reduce((prefix, word) => {
      const known = keys.list.length;
      const phrase = keys.intern(`${keys.list[prefix]} ${words[word]}`);
      if (phrase === known) (steps[prefix] ??= []).push([word, phrase]);
      return phrase;
    });
  }
  const longer = buildMatrix(keys.list.length, words.length, (prefix, into) => {
    for (const [word, phrase] of steps[prefix] ?? []) into.add(word, phrase);
  });
  return { keys: keys.list, words, longer };
}

/** For each stem, the shortest word that has it and is linked without being a proper name, if that names an article. */
function indexStems(
  words: readonly string[],
  lists: readonly Sense[][],
  senses: SparseMatrix,
): Pick<Phrases, 'stems' | 'stemmed'> {
  const shortest = new Map<string, number>();
  words.forEach((word, phrase) => {
    if (!/^[a-z]{3,}$/.test(word) || isStopWord(word)) return;
    if (lists[phrase].every(({ capital, lower }) => capital > lower)) return;
    const rival = shortest.get(stem(word));
    if (rival === undefined || word.length < words[rival].length) shortest.set(stem(word), phrase);
  });
  const named = [...shortest].filter(([, phrase]) => hasRow(senses, phrase));
  return {
    stems: buildDictionary(named.map(([text]) => text)),
    stemmed: Uint32Array.from(named, ([, phrase]) => phrase),
  };
}
