import { sizeOf } from '../../arrays/strings.ts';
import { TopK } from '../../ranking/top-k.ts';
import type { ItemKind, Signal } from './signals.ts';
import { isCutShort, type Space } from './space.ts';
import type { Spaces } from './spaces.ts';
import { addVector, dotRow, gather, type Vector, withScratch } from './vector.ts';

/**
 * The items worth a ranker's time: the `size` best by a rough sum of the signals. `factor` is a selection's, and
 * applies before the cut.
 */
export function candidatesOf(
  spaces: Spaces,
  signals: Signal[],
  kind: ItemKind,
  size: number,
  { factor, maxFactor }: { factor: (item: number) => number; maxFactor: number },
): number[] {
  const { holders } = spaces[kind];
  // A person's tags may lie beyond the model's.
  const items = Math.max(holders.length, ...(kind === 'tags' ? signals[0].scores.index.map((tag) => tag + 1) : []));
  const rough = gather(items, (into) => {
    for (const { scores, prior, peak, placed } of signals) {
      if (!placed) addVector(into, scores, prior / (peak || 1));
      // Many resources match about equally well, and votes have no say among those that no neighbour has.
      else {
        scores.index.forEach((item, i) =>
          into.add(item, 0.15 * prior * (scores.value[i] / (peak || 1)) ** 2 * (1 + Math.log1p(holders[item]))),
        );
      }
    }
  });
  const top = new TopK(size);
  rough.index.forEach((item, i) => {
    const score = rough.value[i] * maxFactor >= top.floor && rough.value[i] * factor(item);
    if (score) top.offer(item, score);
  });
  const found = top.ranked().map(({ item }) => item);
  const [{ placed }] = signals;
  if (found.length === size || !placed || !isCutShort(spaces.content, placed)) return found;
  return [...new Set([...found, ...scan(spaces.content, placed, size, factor)])];
}

/** The best matches among all resources, for a filter so narrow or a page so deep that the postings ran out. */
function scan({ rows }: Space, placed: Vector, size: number, factor: (item: number) => number): number[] {
  return withScratch(rows.columns, (dense) => {
    addVector(dense, placed);
    const top = new TopK(size);
    for (let item = 0; item < sizeOf(rows); item++) {
      const cosine = dotRow(rows, item, dense.sums);
      if (cosine > top.floor && factor(item)) top.offer(item, cosine);
    }
    return top.ranked().map(({ item }) => item);
  });
}
