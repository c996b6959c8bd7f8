import { bisect } from '../core/search.ts';
import {
  Accumulator,
  buildMatrix,
  columnSizes,
  rowColumns,
  rowSize,
  type SparseMatrix,
  transpose,
} from '../core/sparse-matrix.ts';
import { sizeOf } from '../core/strings.ts';
import type { System } from '../domain/activity.ts';
import { MIN_PEOPLE, MIN_SUPPORT } from './support.ts';

/** The support is raised until each side has at most this many items, or a few huge profiles would make billions of rules. */
const MAX_ITEMS = 2000;

/** The counts behind the rules "who has item a in `system` has item b in the target". Items are tags or resources. */
export interface Rules {
  system: string;
  /** How many people have items in both systems. The other counts are of these people. */
  people: number;
  /** Every rule that this many people support is here, and no other is ever used. */
  least: number;
  /** The items a, ascending. */
  antecedents: Uint32Array;
  /** By position in `antecedents`: how many have a. */
  antecedentCounts: Uint32Array;
  /** Position in `antecedents` by item b: how many have both. */
  together: SparseMatrix;
}

/** `from` is user by item in `system`, and `to` the same in the target. */
export function mineRules(system: System, from: SparseMatrix, to: SparseMatrix): Rules {
  const people = Array.from({ length: sizeOf(to) }, (_, user) => user).filter(
    (user) => rowSize(from, user) > 0 && rowSize(to, user) > 0,
  );
  const sides = [from, to].map((byUser) => ({ byUser, users: usersByItem(byUser, people) }));
  const least = Math.max(
    system.private ? MIN_PEOPLE : 1,
    // One short, so that the counts still hold every rule when a person is left out.
    Math.ceil(MIN_SUPPORT * (people.length - 1)),
    ...sides.map(
      ({ users }) =>
        1 +
        (users
          .filter(Boolean)
          .sort()
          .at(-1 - MAX_ITEMS) ?? 0),
    ),
  );
  const [a, b] = sides.map(({ byUser, users }) => commonItems(byUser, people, (item) => users[item] >= least));
  const byItem = transpose(a.byPerson);
  const counts = new Accumulator(b.items.length);
  const together = buildMatrix(a.items.length, to.columns, (row, into) => {
    for (const person of rowColumns(byItem, row)) counts.addRow(b.byPerson, person, 1);
    for (const column of counts.touched) {
      if (counts.sums[column] >= least) into.add(b.items[column], counts.sums[column]);
    }
    counts.clear();
  });
  const totals = { system: system.name, people: people.length, least };
  return { ...totals, antecedents: a.items, antecedentCounts: columnSizes(a.byPerson), together };
}

function usersByItem(byUser: SparseMatrix, people: number[]): Uint32Array {
  const users = new Uint32Array(byUser.columns);
  for (const user of people) for (const item of rowColumns(byUser, user)) users[item]++;
  return users;
}

/** The common items, and person by position in that list. */
function commonItems(
  byUser: SparseMatrix,
  people: number[],
  isCommon: (item: number) => boolean,
): { items: Uint32Array; byPerson: SparseMatrix } {
  const items: number[] = [];
  const positions = new Int32Array(byUser.columns).map((_, item) => (isCommon(item) ? items.push(item) - 1 : -1));
  const byPerson = buildMatrix(people.length, items.length, (person, into) => {
    for (const item of rowColumns(byUser, people[person])) if (positions[item] >= 0) into.add(positions[item], 1);
  });
  return { items: new Uint32Array(items), byPerson };
}

/** An item's position in `antecedents`, or -1. */
export function findAntecedent({ antecedents }: Rules, item: number): number {
  const row = bisect(0, antecedents.length, (i) => antecedents[i] < item);
  return antecedents[row] === item ? row : -1;
}
