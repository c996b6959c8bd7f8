import type { Selection } from '../../ranking/shortlist.ts';
import { TopK } from '../../ranking/top-k.ts';
import type { Reading } from './signals.ts';
import { isCutShort } from './space.ts';
import type { Stock } from './stock.ts';
import { addVector, gather, peakOf, strongest, type Vector, withDense } from './vector.ts';
import { columnsIn, dotRow, times } from './weights.ts';

const POOL = 140;
/** What bearing a picked tag adds to a rough score. */
const PICKED = 2;

type Choice = Omit<Selection, 'factorOfNew'>;

/** The items that are ranked whatever a request selects: the roughly best and the most popular that the person lacks. */
export function poolOf({ evidence }: Reading, { kind, commonest }: Stock, rough: Vector): number[] {
  const isUnseen = (item: number): boolean => !evidence.seen[kind].has(item);
  return [...new Set([...strongest(rough, POOL, isUnseen).index, ...commonest.filter(isUnseen)])];
}

/** The `size` roughly best items that the choice allows. */
export function chosenOf(reading: Reading, { kind }: Stock, rough: Vector, size: number, choice: Choice): number[] {
  const chosen = best(size, choice, (offer) => rough.index.forEach((item, i) => offer(item, rough.value[i])));
  // A filter may be so narrow, or a page so deep, that the postings run out.
  const isShort = kind === 'resources' && chosen.length < size && isCutShort(reading.spaces.content, reading.wanted);
  return isShort ? chosen.concat(scan(reading, size, choice)) : chosen;
}

/** A cheap sum of the main signals, which tells what is worth a ranker's time. */
export function roughScores({ spaces, evidence, tastes, circles, matches }: Reading, { kind, rows }: Stock): Vector {
  const { holders } = spaces[kind];
  const opinions = circles.slice(0, 2).map(({ weights }) => times(weights, rows));
  // Many resources match about equally well, so popularity chooses among them.
  const favour = (resource: number): number => 0.2 * Math.sqrt(1 + Math.sqrt(holders[resource]));
  // Another system's tags are not offered to somebody who does not use them.
  const isLocal = (tag: number): boolean => holders[tag] > 0 || spaces.content.holders[tag] > 0;
  return gather(evidence.extent, (into) => {
    opinions.forEach((votes, i) => addVector(into, votes, circles[i].prior / peakOf(votes)));
    if (kind === 'resources') {
      const peak = peakOf(matches);
      matches.index.forEach((item, i) => into.add(item, (matches.value[i] / peak) ** 2 * favour(item)));
      for (const tag of evidence.picked.index)
        columnsIn(spaces.content.postings, tag).forEach((item) => into.add(item, PICKED));
      return;
    }
    for (const { ground, prior, weights } of tastes) {
      const share = prior / peakOf(weights);
      weights.index.forEach((tag, i) => (ground === 'tags' || isLocal(tag)) && into.add(tag, share * weights.value[i]));
    }
  });
}

function scan({ spaces, evidence, wanted }: Reading, size: number, choice: Choice): number[] {
  return withDense(wanted, evidence.extent, (dense) =>
    best(size, choice, (offer) => {
      const match = (item: number): void => offer(item, dotRow(spaces.borne, item, dense));
      if (choice.candidates) choice.candidates.forEach(match);
      else for (let item = 0; item < spaces.owned.columns; item++) match(item);
    }),
  );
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
