import type { Evidence } from './evidence.ts';
import type { Neighbours } from './neighbours.ts';
import type { Ground, ItemKind, Signal } from './signals.ts';
import type { Spaces } from './spaces.ts';
import { addVector, dotRow, type Vector, withScratch } from './vector.ts';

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

export function featuresOf(
  spaces: Spaces,
  evidence: Evidence,
  neighbours: Neighbours,
  signals: Signal[],
  kind: ItemKind,
  items: readonly number[],
): Features {
  const { holders } = spaces[kind];
  const users = items.map((item) => holders[item] ?? 0);
  // The same for every candidate: they tell the hidden layer which signals to trust.
  const context = [
    ...[evidence.tags, evidence.foreignResources, evidence.ownResources].map(({ index }) => Math.log1p(index.length)),
    ...[neighbours.byForeignResources, neighbours.nearest].map(({ value }) => value[0] ?? 0),
  ];
  const columns: Column[] = [
    ...signals.map((signal): Column => [relativeScores(spaces, signal, items), signal.prior, signal.ground]),
    ...(kind === 'tags' ? tagColumns(spaces, evidence, items) : resourceColumns(spaces, signals[0].placed!, items)),
    [users.map(Math.log1p), 0.4, 'popularity'],
    [users.map((count) => count / (1 + count)), 0, 'popularity'],
    ...context.map((value): Column => [items.map(() => value)]),
  ];
  const values = new Float32Array(items.length * columns.length);
  columns.forEach(([column], f) => column.forEach((value, i) => (values[i * columns.length + f] = value)));
  return { values, priors: columns.map(([, prior = 0]) => prior), grounds: columns.map(([, , ground]) => ground) };
}

/** From 0 to about 1 for the signal's best item, and steep near 0, where a little evidence differs from none. */
function relativeScores({ content }: Spaces, { scores, placed, peak }: Signal, items: readonly number[]): number[] {
  const found = placed
    ? against(placed, (dense) => items.map((item) => dotRow(content.rows, item, dense)))
    : against(scores, (dense) => items.map((item) => dense[item] ?? 0));
  return found.map((score) => score && Math.log1p(10 * Math.min(1.5, score / peak)) / Math.log(11));
}

function resourceColumns({ content }: Spaces, placed: Vector, items: readonly number[]): Column[] {
  const { start, index, value } = content.rows;
  const sumOver = (weigh: (asked: number, own: number) => number): number[] =>
    against(placed, (dense) =>
      items.map((item) => {
        let sum = 0;
        for (let i = start[item]; i < start[item + 1]; i++)
          if (dense[index[i]]) sum += weigh(dense[index[i]], value[i]);
        return sum;
      }),
    );
  return [
    // How much of what the person asks for the resource has, and the other way round.
    [sumOver((asked) => asked * asked), 4, 'tags'],
    [sumOver((_, own) => own * own), 0, 'tags'],
    [sumOver(() => 1).map(Math.log1p), 0, 'tags'],
    [items.map((item) => Math.log1p(start[item + 1] - start[item]))],
  ];
}

function tagColumns({ content, elsewhere }: Spaces, evidence: Evidence, items: readonly number[]): Column[] {
  const uses = against(evidence.tags, (dense) => items.map((tag) => dense[tag] ?? 0));
  const resources = Math.max(1, evidence.foreignResources.index.length + evidence.ownResources.index.length);
  return [
    [uses.map(Math.sign), 0, 'tags'],
    [uses.map(Math.log1p), 0.5, 'tags'],
    [uses.map((count) => Math.min(1, count / resources)), 0, 'tags'],
    [items.map((tag) => Math.log1p(content.holders[tag] ?? 0)), 0, 'popularity'],
    [items.map((tag) => Math.log1p(elsewhere.tags.holders[tag] ?? 0))],
  ];
}

/** Lends a vector in dense form. */
function against<T>(vector: Vector, use: (dense: Float64Array) => T): T {
  return withScratch(
    vector.index.reduce((size, position) => Math.max(size, position + 1), 0),
    (scratch) => {
      addVector(scratch, vector);
      return use(scratch.sums);
    },
  );
}
