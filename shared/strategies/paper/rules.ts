import { bisect } from '../../arrays/search.ts';
import { Accumulator, columnSizes, columnsOf, type Sparse, sparseOf, transpose } from '../../arrays/sparse.ts';
import { sizeOf } from '../../arrays/strings.ts';
import { userTagsPart } from '../../model/counts.ts';
import type { Model, Part } from '../../model/model.ts';
import { hasTags } from './counts.ts';
import type { Suggestions } from './enrichment.ts';
import { MIN_SUPPORT } from './options.ts';
import type { CountedTags } from './personomies.ts';

/** Rules join each side's commonest tags, so that a few huge profiles cannot make billions of them. */
const MAX_TAGS = 2000;
/** A rule from a private system needs this many people, so that it says nothing of any one of them. */
const MIN_PRIVATE_PEOPLE = 3;

/** The counts behind the rules "who has tag a in `system` has tag b in the target". */
export interface Rules {
  system: string;
  /** How many people have tags in both systems. The other counts are of these people. */
  people: number;
  /** The tags a, ascending. */
  antecedents: Uint32Array;
  /** By position in `antecedents`: how many have a. */
  holders: Uint32Array;
  /** Position in `antecedents` by tag b: how many have both. */
  together: Sparse;
}

/** From each system that shares people with the target. Those from the target itself enrich own and picked tags. */
export const rulesPart: Part<Rules[]> = {
  name: 'rules',
  scope: 'target',
  async build(source, target) {
    const to = await source.part(userTagsPart, target);
    const mined = await Promise.all(
      source.systems.map(async ({ name }) => mine(name, await source.part(userTagsPart, name), to)),
    );
    return mined.filter(({ people }) => people > 0);
  },
};

function mine(system: string, from: Sparse, to: Sparse): Rules {
  const people = Array.from({ length: sizeOf(to) }, (_, user) => user).filter(
    (user) => hasTags(from, user) && hasTags(to, user),
  );
  // One short, so that the counts still hold every rule when a person is left out.
  const least = Math.max(1, MIN_SUPPORT * (people.length - 1));
  const [a, b] = [commonTags(from, people, least), commonTags(to, people, least)];
  const holders = transpose(a.byPerson);
  const counts = new Accumulator(b.tags.length);
  const together = sparseOf(a.tags.length, to.columns, (row, into) => {
    for (const person of columnsOf(holders, row)) counts.addRow(b.byPerson, person, 1);
    for (const column of counts.touched)
      if (counts.sums[column] >= least) into.add(b.tags[column], counts.sums[column]);
    counts.clear();
  });
  return { system, people: people.length, antecedents: a.tags, holders: columnSizes(a.byPerson), together };
}

/** The tags that at least `least` of the people have, and person by position in that list. */
function commonTags(byUser: Sparse, people: number[], least: number): { tags: Uint32Array; byPerson: Sparse } {
  const users = new Accumulator(byUser.columns);
  for (const user of people) for (const tag of columnsOf(byUser, user)) users.add(tag, 1);
  const tags = users.touched
    .filter((tag) => users.sums[tag] >= least)
    .sort((a, b) => users.sums[b] - users.sums[a] || a - b)
    .slice(0, MAX_TAGS)
    .sort();
  const positions = new Int32Array(byUser.columns).fill(-1);
  tags.forEach((tag, i) => (positions[tag] = i));
  const byPerson = sparseOf(people.length, tags.length, (person, into) => {
    for (const tag of columnsOf(byUser, people[person])) if (positions[tag] >= 0) into.add(positions[tag], 1);
  });
  return { tags, byPerson };
}

/** A tag's position in `antecedents`, or -1. */
export function antecedentOf({ antecedents }: Rules, tag: number): number {
  const row = bisect(0, antecedents.length, (i) => antecedents[i] < tag);
  return antecedents[row] === tag ? row : -1;
}

/** How many people must have both tags of a rule. */
function peopleNeeded({ systems }: Model, rules: Rules, support: number): number {
  const isPrivate = systems.some((system) => system.name === rules.system && system.private);
  // 0.1 × 30 is a little over 3 in floating point.
  return Math.max(isPrivate ? MIN_PRIVATE_PEOPLE : 1, Math.ceil(support * rules.people - 1e-9));
}

export async function countRules(model: Model, from: string, target: string, support: number): Promise<number> {
  const rules = (await model.part(rulesPart, target)).find(({ system }) => system === from);
  if (!rules) return 0;
  const needed = peopleNeeded(model, rules, support);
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
  const mined = await model.part(rulesPart, target);
  for (const { folksonomy, counts } of personomies) {
    const rules = mined.find(({ system }) => system === folksonomy);
    if (!rules) continue;
    const needed = peopleNeeded(model, rules, support);
    const { start, index, value } = rules.together;
    for (const from of counts.keys()) {
      const row = antecedentOf(rules, from);
      if (row < 0 || rules.holders[row] < needed) continue;
      for (let i = start[row]; i < start[row + 1]; i++) {
        if (value[i] >= needed) suggestions.add(index[i], from, value[i] / rules.holders[row]);
      }
    }
  }
}
