import type { Ground, Reading } from './signals.ts';
import { weigh } from './space.ts';
import { STEP, type Stock } from './stock.ts';
import { raise, withDense } from './vector.ts';
import { dotRow, sumRow, tally } from './weights.ts';

/** What a ranker is told about some candidates. */
export interface Features {
  /** Candidate by feature. */
  values: Float32Array;
  /** By feature: its weight where there is nothing to learn from. */
  priors: number[];
  /** By feature: what it is evidence of, if anything. It is 0 where there is none. */
  grounds: (Ground | undefined)[];
}

export interface Candidates {
  items: number[];
  /** How many of the first items are the pool. Scores are scaled by these alone, so no filter or page changes them. */
  pool: number;
}

type Column = [values: number[], prior?: number, ground?: Ground];

export function featuresOf(reading: Reading, stock: Stock, candidates: Candidates): Features {
  const { spaces, evidence, closeness } = reading;
  const { kind, linked, facts } = stock;
  const { items } = candidates;
  // An item that nobody has counts as had by one, since rankers are never shown such resources.
  const users = items.map((item) => spaces[kind].holders[item] || 1);
  // The same for every candidate: they tell the hidden layer which signals to trust.
  const sizes = [evidence.tags, evidence.foreignResources, evidence.ownResources].map(({ index }) => index.length);
  const context = [...sizes.map(Math.log1p), ...closeness];
  const columns: Column[] = [
    ...tasteColumns(reading, stock, candidates),
    ...circleColumns(reading, stock, candidates),
    ...(kind === 'tags' ? useColumns : overlapColumns)(reading, items),
    [users.map(Math.log), 0.4, 'popularity'],
    [users.map((count) => 1 - 1 / count), 0.5, 'popularity'],
    ...[linked, ...facts].map((fact): Column => [items.map((item) => STEP * (fact[item] ?? 0))]),
    ...context.map((value): Column => [items.map(() => value)]),
  ];
  const values = new Float32Array(items.length * columns.length);
  columns.forEach(([column], f) => {
    for (let i = 0; i < column.length; i++) values[i * columns.length + f] = column[i];
  });
  return { values, priors: columns.map(([, prior = 0]) => prior), grounds: columns.map(([, , ground]) => ground) };
}

/** Whether anything but popularity speaks for a candidate. */
export function isPersonal({ values, grounds }: Features, row: number): boolean {
  return grounds.some((ground, f) => ground && ground !== 'popularity' && values[row * grounds.length + f]);
}

/** From 0 to 1 for the pool's best, and steep near 0, where a little evidence differs from none. */
function relative(scores: number[], pool: number): number[] {
  let peak = 0;
  for (let i = 0; i < pool; i++) peak = Math.max(peak, scores[i]);
  return scores.map((score) => score && Math.log(1 + 10 * Math.min(1.5, score / peak)) / Math.log(11));
}

function tasteColumns({ spaces, evidence, tastes }: Reading, { kind }: Stock, { items, pool }: Candidates): Column[] {
  return tastes.map(({ weights, prior, ground }) => {
    const asked = kind === 'tags' ? weights : weigh(spaces.content, weights);
    const scores = withDense(asked, evidence.extent, (dense) =>
      items.map((item) => (kind === 'tags' ? dense[item] : dotRow(spaces.borne, item, dense))),
    );
    return [relative(scores, pool), prior, ground];
  });
}

/** For each circle: an item's votes, and how much of its following they are. */
function circleColumns({ spaces, evidence, circles }: Reading, stock: Stock, { items, pool }: Candidates): Column[] {
  const everybody = items.map((item) => 1 + (spaces[stock.kind].holders[item] ?? 0));
  const linked = items.map((item) => Math.exp(STEP * (stock.linked[item] ?? 0)));
  const places = { index: items, value: items.map((_, i) => i + 1) };
  return withDense(places, evidence.extent, (placeOf) =>
    circles.flatMap(({ weights, prior, ground, abroad }): Column[] => {
      const votes = tally(weights, stock.rows, placeOf, items.length);
      const shares = (abroad ? linked : everybody).map((voters, i) => votes[i] / voters);
      return [
        [relative(votes, pool), prior, ground],
        [relative(shares, pool), 0, ground],
      ];
    }),
  );
}

/** How much of the person's tags a resource bears, and how many of them. */
function overlapColumns({ spaces, evidence }: Reading, items: readonly number[]): Column[] {
  const weights = weigh(spaces.content, evidence.tags);
  const [share, count] = [2, 0].map((power) =>
    withDense(raise(weights, power), evidence.extent, (dense) =>
      items.map((item) => sumRow(spaces.borne, item, dense)),
    ),
  );
  return [
    [share, 1.5, 'tags'],
    [count.map(Math.log1p), 0, 'tags'],
  ];
}

/** How much the person uses a tag. */
function useColumns({ evidence }: Reading, items: readonly number[]): Column[] {
  const uses = withDense(evidence.tags, evidence.extent, (dense) => items.map((tag) => dense[tag]));
  const resources = Math.max(1, evidence.foreignResources.index.length + evidence.ownResources.index.length);
  return [
    [uses.map(Math.sign), 0.5, 'tags'],
    [uses.map(Math.log1p), 1, 'tags'],
    [uses.map((count) => Math.min(1, count / resources)), 0, 'tags'],
  ];
}
