import type { RankedItem } from '../query/shortlist.ts';

/** What an item is about, with weights. */
export type ItemTerms = Map<string, number>;

/** How many entries to choose `count` diverse ones from. */
export const choosePoolSize = (count: number): number => count + Math.min(500, 100 + 4 * count);

/**
 * Maximal marginal relevance: takes the best entry, again and again, after lowering each score by `diversity` times
 * the entry's greatest cosine with those already taken.
 */
export function diversify(
  entries: readonly RankedItem[],
  terms: readonly ItemTerms[],
  count: number,
  diversity: number,
): RankedItem[] {
  const lengths = terms.map((weights) => Math.sqrt(weights.values().reduce((sum, w) => sum + w * w, 0)));
  const pairs = terms.flatMap((weights, i) => [...weights].map(([name, w]) => ({ name, i, w: w / lengths[i] })));
  const postings = Map.groupBy(pairs, ({ name }) => name);
  const scores = entries.map(({ score }) => score);
  const left = new Set(entries.keys());
  const taken: RankedItem[] = [];
  while (left.size && taken.length < count) {
    const best = left.values().reduce((a, b) => (scores[b] > scores[a] ? b : a));
    left.delete(best);
    taken.push({ ...entries[best], score: scores[best] });
    const cosines = new Float64Array(entries.length);
    for (const [name, weight] of terms[best]) {
      for (const { i, w } of postings.get(name)!) cosines[i] += (w * weight) / lengths[best];
    }
    for (const i of left) scores[i] = Math.min(scores[i], entries[i].score * Math.max(0, 1 - diversity * cosines[i]));
  }
  return taken;
}
