/** The text of WordNet's database files. wndb(5) and senseidx(5) describe them. */
export type WordNetFiles = Record<`data.${'noun' | 'verb' | 'adj'}` | 'index.sense', string>;

/** A set of synonyms. Its id is a part of speech and an offset, such as `n00001740`. */
export interface Synset {
  words: string[];
  pointers: { symbol: string; target: string }[];
}

/** One meaning of a word. */
export interface WordSense {
  /** In lower case, with underscores for spaces. */
  lemma: string;
  synset: string;
  /** 1 for the word's commonest meaning in that part of speech. */
  rank: number;
  /** How often it was met in the texts that WordNet's makers tagged. */
  uses: number;
}

const POINTER = / (@i?|;c|\+|\\) (\d{8}) ([nva])/g;
/** By the number in a sense key. Satellite adjectives are stored with the others. */
const PARTS_OF_SPEECH = ' nvara';

export function readSynsets(files: WordNetFiles): Map<string, Synset> {
  const synsets = new Map<string, Synset>();
  for (const part of ['noun', 'verb', 'adj'] as const) {
    for (const [line] of files[`data.${part}`].matchAll(/^\d[^|]*/gm)) {
      const count = Number.parseInt(line.slice(14, 16), 16);
      synsets.set(part[0] + line.slice(0, 8), {
        words: line
          .slice(17)
          .split(' ', 2 * count)
          .filter((_, i) => i % 2 === 0),
        pointers: Array.from(line.matchAll(POINTER), ([, symbol, offset, to]) => ({ symbol, target: to + offset })),
      });
    }
  }
  return synsets;
}

export function readWordSenses(files: WordNetFiles): WordSense[] {
  return Array.from(
    files['index.sense'].matchAll(/^(.+)%(\d)\S+ (\d+) (\d+) (\d+)/gm),
    ([, lemma, part, offset, rank, uses]) => ({
      lemma,
      synset: PARTS_OF_SPEECH[Number(part)] + offset,
      rank: Number(rank),
      uses: Number(uses),
    }),
  );
}
