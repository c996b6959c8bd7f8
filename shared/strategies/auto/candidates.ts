import type { Selection } from '../../ranking/shortlist.ts';
import { TopK } from '../../ranking/top-k.ts';
import type { Reading } from './signals.ts';
import { isCutShort } from './space.ts';
import { addVector, dotRow, gather, type Vector, withDense } from './vector.ts';

type Choice = Omit<Selection, 'factorOfNew'>;

/** The items worth a ranker's time: the `size` best by a rough sum of the signals, after selection. */
export function candidatesOf(reading: Reading, size: number, choice: Choice): number[] {
  const { index, value } = roughScores(reading);
  const found = best(size, choice, (offer) => index.forEach((item, i) => offer(item, value[i])));
  const { content } = reading.spaces;
  const [{ placed }] = reading.signals;
  if (found.length === size || !placed || !isCutShort(content, placed)) return found;

  // The filter is so narrow, or the page so deep, that the postings ran out.
  const rest = withDense(placed, reading.extent, (dense) =>
    best(size, choice, (offer) => {
      const match = (item: number): void => offer(item, dotRow(content.rows, item, dense));
      if (choice.candidates) choice.candidates.forEach(match);
      else for (let item = 0; item < content.postings.columns; item++) match(item);
    }),
  );
  return [...new Set([...found, ...rest])];
}

function roughScores({ spaces, signals, kind, extent }: Reading): Vector {
  const { holders } = spaces[kind];
  return gather(extent, (into) => {
    for (const { scores, prior, peak, placed } of signals) {
      if (!peak) continue;
      if (!placed) addVector(into, scores, prior / peak);
      // Many resources match about equally well, so popularity chooses among them.
      else {
        const { index, value } = scores;
        for (let i = 0; i < index.length; i++) {
          into.add(index[i], 0.15 * prior * (value[i] / peak) ** 2 * (1 + Math.log1p(holders[index[i]])));
        }
      }
    }
  });
}

function best(
  size: number,
  { factor, maxFactor }: Choice,
  visit: (offer: (item: number, score: number) => void) => void,
): number[] {
  const top = new TopK(size);
  visit((item, score) => {
    const selected = score * maxFactor > top.floor ? score * factor(item) : 0;
    if (selected) top.offer(item, selected);
  });
  return top.ranked().map(({ item }) => item);
}
