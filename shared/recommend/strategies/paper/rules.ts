import { bisect } from '../../../core/search.ts';
import {
  Accumulator,
  columnSizes,
  rowColumns,
  type SparseMatrix,
  buildMatrix,
  transpose,
} from '../../../core/sparse-matrix.ts';
import { sizeOf } from '../../../core/strings.ts';
import type { System } from '../../../domain/activity.ts';
import { userTagsArtifact } from '../../../model/counts.ts';
import type { Model, Artifact } from '../../../model/model.ts';
import { hasTags } from './counts.ts';
import type { Suggestions } from './enrichment.ts';
import { MIN_SUPPORT } from './options.ts';
import type { CountedTags } from './personomies.ts';

/** The support is raised until each side has at most this many tags, or a few huge profiles would make billions of rules. */
const MAX_TAGS = 2000;
/** A rule from a private system needs this many people, so that it says nothing of any one of them. */
const MIN_PRIVATE_PEOPLE = 3;

/** The counts behind the rules "who has tag a in `system` has tag b in the target". */
export interface Rules {
  system: string;
  /** How many people have tags in both systems. The other counts are of these people. */
  people: number;
  /** Every rule that this many people support is here, and no other is ever used. */
  least: number;
  /** The tags a, ascending. */
  antecedents: Uint32Array;
  /** By position in `antecedents`: how many have a. */
  antecedentCounts: Uint32Array;
  /** Position in `antecedents` by tag b: how many have both. */
  together: SparseMatrix;
}

/** From each system that shares people with the target. Those from the target itself enrich own and picked tags. */
export const rulesArtifact: Artifact<Rules[]> = {
  name: 'rules',
  version: 2,
  scope: 'target',
  async build(model, target) {
    const to = await model.artifact(userTagsArtifact, target);
    const mined = await Promise.all(
      model.systems.map(async (system) => mine(system, await model.artifact(userTagsArtifact, system.name), to)),
    );
    return mined.filter(({ people }) => people > 0);
  },
};

function mine(system: System, from: SparseMatrix, to: SparseMatrix): Rules {
  const people = Array.from({ length: sizeOf(to) }, (_, user) => user).filter(
    (user) => hasTags(from, user) && hasTags(to, user),
  );
  const sides = [from, to].map((byUser) => ({ byUser, users: usersByTag(byUser, people) }));
  const least = Math.max(
    system.private ? MIN_PRIVATE_PEOPLE : 1,
    // One short, so that the counts still hold every rule when a person is left out.
    Math.ceil(MIN_SUPPORT * (people.length - 1)),
    ...sides.map(
      ({ users }) =>
        1 +
        (users
          .filter(Boolean)
          .sort()
          .at(-1 - MAX_TAGS) ?? 0),
    ),
  );
  const [a, b] = sides.map(({ byUser, users }) => commonTags(byUser, people, (tag) => users[tag] >= least));
  const byTag = transpose(a.byPerson);
  const counts = new Accumulator(b.tags.length);
  const together = buildMatrix(a.tags.length, to.columns, (row, into) => {
    for (const person of rowColumns(byTag, row)) counts.addRow(b.byPerson, person, 1);
    for (const column of counts.touched) {
      if (counts.sums[column] >= least) into.add(b.tags[column], counts.sums[column]);
    }
    counts.clear();
  });
  const totals = { system: system.name, people: people.length, least };
  return { ...totals, antecedents: a.tags, antecedentCounts: columnSizes(a.byPerson), together };
}

function usersByTag(byUser: SparseMatrix, people: number[]): Uint32Array {
  const users = new Uint32Array(byUser.columns);
  for (const user of people) for (const tag of rowColumns(byUser, user)) users[tag]++;
  return users;
}

/** The common tags, and person by position in that list. */
function commonTags(
  byUser: SparseMatrix,
  people: number[],
  isCommon: (tag: number) => boolean,
): { tags: Uint32Array; byPerson: SparseMatrix } {
  const tags: number[] = [];
  const positions = new Int32Array(byUser.columns).map((_, tag) => (isCommon(tag) ? tags.push(tag) - 1 : -1));
  const byPerson = buildMatrix(people.length, tags.length, (person, into) => {
    for (const tag of rowColumns(byUser, people[person])) if (positions[tag] >= 0) into.add(positions[tag], 1);
  });
  return { tags: new Uint32Array(tags), byPerson };
}

/** A tag's position in `antecedents`, or -1. */
export function findAntecedent({ antecedents }: Rules, tag: number): number {
  const row = bisect(0, antecedents.length, (i) => antecedents[i] < tag);
  return antecedents[row] === tag ? row : -1;
}

/** How many people must have both tags of a rule. */
function peopleNeeded({ least, people }: Rules, support: number): number {
  // 0.1 × 30 is a little over 3 in floating point.
  return Math.max(least, Math.ceil(support * people - 1e-9));
}

export async function countRules(model: Model, from: string, target: string, support: number): Promise<number> {
  const rules = (await model.artifact(rulesArtifact, target)).find(({ system }) => system === from);
  if (!rules) return 0;
  const needed = peopleNeeded(rules, support);
  return rules.together.value.filter((people) => people >= needed).length;
}

/** χrules: suggests the target's tags by the confidence of the rules that have enough support. */
export async function suggestByRules(
  model: Model,
  target: string,
  personomies: readonly CountedTags[],
  support: number,
  suggestions: Suggestions,
): Promise<void> {
  const mined = await model.artifact(rulesArtifact, target);
  for (const { folksonomy, counts } of personomies) {
    const rules = mined.find(({ system }) => system === folksonomy);
    if (!rules) continue;
    const needed = peopleNeeded(rules, support);
    const { start, index, value } = rules.together;
    for (const from of counts.keys()) {
      const row = findAntecedent(rules, from);
      if (row < 0 || rules.antecedentCounts[row] < needed) continue;
      for (let i = start[row]; i < start[row + 1]; i++) {
        if (value[i] >= needed) suggestions.add(index[i], from, value[i] / rules.antecedentCounts[row]);
      }
    }
  }
}
