import type { Fingerprint } from '../../knowledge/fingerprints/fingerprint.ts';

export const CUTS = [1, 2, 5, 10];
/** How many other articles each is compared with. */
const MISMATCHES = 20;

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const mean = (values: readonly number[]): number => sum(values) / (values.length || 1);

export interface Accuracy {
  texts: number;
  links: number;
  precision: number;
  recall: number;
}

/** Over the distinct articles that each text links, all texts together. */
export function measureAccuracy<T>(texts: readonly [found: Set<T>, wanted: Set<T>][]): Accuracy {
  const right = sum(texts.map(([found, wanted]) => found.intersection(wanted).size));
  const [made, links] = [0, 1].map((side) => sum(texts.map((sets) => sets[side].size)));
  return { texts: texts.length, links, precision: right / (made || 1), recall: right / (links || 1) };
}

/** An article's fingerprint, and the topics that its editors filed it under. */
export interface LabelledArticle {
  found?: Fingerprint;
  right: number[];
}

export interface Ranks {
  articles: number;
  averageRank: number;
  /** At each of `CUTS`. */
  success: number[];
}

/** Ranks the best of an article's topics. A tie counts against it, so a topic without weight comes last. */
export function rankTopics(articles: readonly LabelledArticle[], topics: number): Ranks {
  const ranks = articles.map(({ found, right }) => {
    const best = Math.max(...right.map((topic) => found?.[topic] ?? 0));
    return best ? 1 + found!.filter((weight, topic) => weight >= best && !right.includes(topic)).length : topics;
  });
  return {
    articles: ranks.length,
    averageRank: mean(ranks),
    success: CUTS.map((cut) => mean(ranks.map((rank) => Number(rank <= cut)))),
  };
}

export function countConfusions(articles: readonly LabelledArticle[], topics: number): (number[] | null)[] {
  return Array.from({ length: topics }, (_, topic) => {
    const prints = articles.flatMap(({ found, right }) => (found && right.includes(topic) ? [found] : []));
    return prints.length ? Array.from(prints[0], (__, other) => mean(prints.map((found) => found[other]))) : null;
  });
}

/** The fingerprints of an article's text and of its own categories. */
interface Pair {
  found: Fingerprint;
  own: Fingerprint;
}

export interface Similarity {
  articles: number;
  cosine: number;
  /** With the categories of other articles: the cosine's chance level. */
  mismatched: number;
}

export function measureSimilarity(pairs: readonly Pair[], all: readonly Pair[]): Similarity {
  const step = Math.ceil(all.length / MISMATCHES);
  const mismatched = pairs.flatMap((pair, i) =>
    all.filter((other, j) => (i + j) % step === 0 && other !== pair).map(({ own }) => cosine(pair.found, own)),
  );
  return {
    articles: pairs.length,
    cosine: mean(pairs.map(({ found, own }) => cosine(found, own))),
    mismatched: mean(mismatched),
  };
}

function cosine(a: Fingerprint, b: Fingerprint): number {
  return a.reduce((dot, weight, topic) => dot + weight * b[topic], 0) / (Math.hypot(...a) * Math.hypot(...b));
}
