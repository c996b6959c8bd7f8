import type { Ground, Reading, Signal } from './signals.ts';
import { dotRow, withDense } from './vector.ts';

/** What a ranker is told about some candidates. */
export interface Features {
  /** Candidate by feature. */
  values: Float32Array;
  /** By feature: its weight where there is nothing to learn from. */
  priors: number[];
  /** By feature: what it is evidence of, if anything. It is 0 where there is none. */
  grounds: (Ground | undefined)[];
}

type Column = [values: number[], prior?: number, ground?: Ground];

export function featuresOf(reading: Reading, items: readonly number[]): Features {
  const { spaces, evidence, neighbours, signals, kind } = reading;
  // An item that nobody has counts as had by one, since rankers are never shown such resources.
  const users = items.map((item) => spaces[kind].holders[item] || 1);
  // The same for every candidate: they tell the hidden layer which signals to trust.
  const context = [
    ...[evidence.tags, evidence.foreignResources, evidence.ownResources].map(({ index }) => Math.log1p(index.length)),
    ...[neighbours.byForeignResources, neighbours.nearest].map(({ value }) => value[0] ?? 0),
  ];
  const columns: Column[] = [
    ...signals.map((signal): Column => [relativeScores(reading, signal, items), signal.prior, signal.ground]),
    ...(kind === 'tags' ? tagColumns : resourceColumns)(reading, items),
    [users.map(Math.log), 0.4, 'popularity'],
    [users.map((count) => 1 - 1 / count), 0, 'popularity'],
    ...context.map((value): Column => [items.map(() => value)]),
  ];
  const values = new Float32Array(items.length * columns.length);
  columns.forEach(([column], f) => {
    for (let i = 0; i < column.length; i++) values[i * columns.length + f] = column[i];
  });
  return { values, priors: columns.map(([, prior = 0]) => prior), grounds: columns.map(([, , ground]) => ground) };
}

/** From 0 to about 1 for the signal's best item, and steep near 0, where a little evidence differs from none. */
function relativeScores(
  { spaces, extent }: Reading,
  { scores, placed, peak }: Signal,
  items: readonly number[],
): number[] {
  const found = withDense(placed ?? scores, extent, (dense) =>
    items.map((item) => (placed ? dotRow(spaces.content.rows, item, dense) : dense[item])),
  );
  return found.map((score) => score && Math.log1p(10 * Math.min(1.5, score / peak)) / Math.log(11));
}

function resourceColumns({ spaces, evidence, signals, extent }: Reading, items: readonly number[]): Column[] {
  const { start, index, value } = spaces.content.rows;
  const matches = withDense(signals[0].placed!, extent, (asked) =>
    items.map((item) => {
      const match = { ofPerson: 0, ofResource: 0, tags: 0 };
      for (let i = start[item]; i < start[item + 1]; i++) {
        if (!asked[index[i]]) continue;
        match.ofPerson += asked[index[i]] ** 2;
        match.ofResource += value[i] ** 2;
        match.tags++;
      }
      return match;
    }),
  );
  return [
    // How much of either side the shared tags make up. Tags just picked are a request, and all of it should be met.
    [matches.map(({ ofPerson }) => ofPerson), evidence.situation === 'picked' ? 5 : 1.5, 'tags'],
    [matches.map(({ ofResource }) => ofResource), 0, 'tags'],
    [matches.map(({ tags }) => Math.log1p(tags)), 0, 'tags'],
    [items.map((item) => Math.log1p(start[item + 1] - start[item]))],
  ];
}

function tagColumns({ spaces, evidence, extent }: Reading, items: readonly number[]): Column[] {
  const uses = withDense(evidence.tags, extent, (dense) => items.map((tag) => dense[tag]));
  const resources = Math.max(1, evidence.foreignResources.index.length + evidence.ownResources.index.length);
  return [
    [uses.map(Math.sign), 0.5, 'tags'],
    [uses.map(Math.log1p), 1, 'tags'],
    [uses.map((count) => Math.min(1, count / resources)), 0, 'tags'],
    [items.map((tag) => Math.log1p(spaces.content.holders[tag] ?? 0))],
    [items.map((tag) => Math.log1p(spaces.elsewhere.tags.holders[tag] ?? 0))],
  ];
}
