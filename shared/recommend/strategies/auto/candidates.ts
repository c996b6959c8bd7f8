import type { Accumulator } from '../../../core/sparse-matrix.ts';
import type { Selection } from '../../query/shortlist.ts';
import { TopK } from '../../../core/top-k.ts';
import type { Reading } from './signals.ts';
import { isCutShort } from './space.ts';
import type { Stock } from './stock.ts';
import { addVector, gather, peakOf, strongest, type Vector, withDense } from './vector.ts';
import { columnsIn, dotRow, times } from './weights.ts';

const POOL = 140;
/** What the best match with the person's tags, and each picked tag, adds to a resource's rough score. */
const [MATCH, PICKED] = [0.2, 2];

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
export function roughScores(reading: Reading, { kind, rows }: Stock): Vector {
  const opinions = reading.circles.slice(0, 2).map(({ prior, weights }) => ({ prior, votes: times(weights, rows) }));
  return gather(reading.evidence.extent, (into) => {
    for (const { prior, votes } of opinions) addVector(into, votes, prior / peakOf(votes));
    (kind === 'tags' ? addTastes : addMatches)(into, reading);
  });
}

function addMatches(into: Accumulator, { spaces, evidence, matches }: Reading): void {
  const peak = peakOf(matches);
  matches.index.forEach((resource, i) => {
    // Many resources match about equally well, so popularity chooses among them.
    const favour = Math.sqrt(1 + Math.sqrt(spaces.resources.holders[resource]));
    into.add(resource, MATCH * favour * (matches.value[i] / peak) ** 2);
  });
  for (const tag of evidence.picked.index) {
    for (const resource of columnsIn(spaces.content.postings, tag)) into.add(resource, PICKED);
  }
}

function addTastes(into: Accumulator, { spaces, tastes }: Reading): void {
  // Another system's tags are not offered to somebody who does not use them.
  const isLocal = (tag: number): boolean => spaces.tags.holders[tag] > 0 || spaces.content.holders[tag] > 0;
  for (const { ground, prior, weights } of tastes) {
    const share = prior / peakOf(weights);
    weights.index.forEach((tag, i) => (ground === 'tags' || isLocal(tag)) && into.add(tag, share * weights.value[i]));
  }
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
