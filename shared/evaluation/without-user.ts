import { orderBy } from '../arrays/order.ts';
import { positionOf } from '../arrays/search.ts';
import { columnsOf, rowOf, type Sparse } from '../arrays/sparse.ts';
import { folksonomyOf } from '../folksonomy/corpus.ts';
import {
  type Popularity,
  resourcePopularityPart,
  resourceTagsPart,
  tagPopularityPart,
  userResourcesPart,
  userTagsPart,
} from '../model/counts.ts';
import type { Model, Part, Source } from '../model/model.ts';
import { cataloguePart, resourcesPart, tagsPart } from '../model/names.ts';
import { lengthOf } from '../ranking/cosine.ts';
import { hasTags, resourcePostingsPart, type TagCounts, tagCountsPart } from '../strategies/paper/counts.ts';
import { antecedentOf, type Rules, rulesPart } from '../strategies/paper/rules.ts';
import { spellingsPart } from '../strategies/paper/similar.ts';

interface LeftOut {
  source: Source;
  system: string;
  user: number;
  /** The model that is being shown. */
  model: Model;
}

/** The parts that can be shown less one user. Names and the catalogue stay as they are. */
const SUBTRACTIONS = new Map<Part<unknown>, (leftOut: LeftOut) => Promise<unknown>>([
  [tagCountsPart, subtractTagCounts],
  [resourcePostingsPart, subtractPostings],
  [rulesPart, subtractRules],
  [resourcePopularityPart, subtractResourcePopularity],
  [tagPopularityPart, subtractTagPopularity],
  ...[tagsPart, resourcesPart, cataloguePart, spellingsPart].map(
    (part: Part<unknown>) => [part, ({ source, system }: LeftOut) => source.part(part, system)] as const,
  ),
]);

/** The model as it would be had the user done nothing in `system`, by subtracting from its counts. */
export function withoutUser(source: Source, system: string, user: number): Model {
  const shown = new Map<Part<unknown>, Promise<unknown>>();
  const model: Model = {
    systems: source.systems,
    knowledge: () => source.knowledge(),
    part<T>(part: Part<T>, of = system): Promise<T> {
      if (of !== system) return source.part(part, of);
      const subtract = SUBTRACTIONS.get(part);
      if (!subtract) throw new Error(`A user cannot be subtracted from ${part.name}`);
      if (!shown.has(part)) shown.set(part, subtract({ source, system, user, model }));
      return shown.get(part) as Promise<T>;
    },
  };
  return model;
}

async function subtractTagCounts({ source, system, user }: LeftOut): Promise<TagCounts> {
  const [counts, byUser] = await Promise.all([source.part(tagCountsPart, system), source.part(userTagsPart, system)]);
  const [users, assignments] = [counts.users.slice(), counts.assignments.slice()];
  for (const [tag, count] of rowOf(byUser, user)) {
    users[tag]--;
    assignments[tag] -= count;
  }
  return { taggers: counts.taggers - Number(hasTags(byUser, user)), users, assignments };
}

async function subtractPostings({ source, system, user }: LeftOut): Promise<Sparse> {
  const postings = await source.part(resourcePostingsPart, system);
  const byResource = await source.part(resourceTagsPart, system);
  const { rows } = folksonomyOf(source.corpus, system);
  const changed = new Map<number, Map<number, number>>();
  for (let i = rows.start[user]; i < rows.start[user + 1]; i++) {
    const [resource, tag] = [rows.resource[i], rows.tag[i]];
    if (resource < 0 || tag < 0) continue;
    const counts = changed.get(resource) ?? rowOf(byResource, resource);
    changed.set(resource, counts.set(tag, counts.get(tag)! - 1));
  }
  const value = postings.value.slice();
  for (const [resource, counts] of changed) {
    const length = lengthOf([...counts.values()]);
    for (const [tag, count] of counts) value[positionOf(postings, tag, resource)] = count && count / length;
  }
  return { ...postings, value };
}

async function subtractRules({ source, system, user }: LeftOut): Promise<Rules[]> {
  const consequents = columnsOf(await source.part(userTagsPart, system), user);
  const subtract = async (rules: Rules): Promise<Rules> => {
    const antecedents = columnsOf(await source.part(userTagsPart, rules.system), user);
    if (!antecedents.length || !consequents.length) return rules;
    const [holders, value] = [rules.holders.slice(), rules.together.value.slice()];
    const isConsequent = new Uint8Array(rules.together.columns);
    for (const tag of consequents) isConsequent[tag] = 1;
    const { start, index } = rules.together;
    for (const tag of antecedents) {
      const row = antecedentOf(rules, tag);
      if (row < 0) continue;
      holders[row]--;
      for (let i = start[row]; i < start[row + 1]; i++) value[i] -= isConsequent[index[i]];
    }
    return { ...rules, people: rules.people - 1, holders, together: { ...rules.together, value } };
  };
  return Promise.all((await source.part(rulesPart, system)).map(subtract));
}

async function subtractResourcePopularity({ source, system, user }: LeftOut): Promise<Popularity> {
  const liked = columnsOf(await source.part(userResourcesPart, system), user);
  return subtractPopularity(await source.part(resourcePopularityPart, system), liked);
}

async function subtractTagPopularity({ source, system, user, model }: LeftOut): Promise<Popularity> {
  const used = columnsOf(await source.part(userTagsPart, system), user);
  const { users, order } = subtractPopularity(await source.part(tagPopularityPart, system), used);
  const counts = await model.part(tagCountsPart, system);
  return { users, order: order.filter((tag) => counts.users[tag] > 0) };
}

function subtractPopularity(popularity: Popularity, items: Uint32Array): Popularity {
  const users = popularity.users.slice();
  const most = users[popularity.order[0]] ?? 0;
  for (const item of items) users[item]--;
  return { users, order: orderBy(popularity.order, most + 1, (item) => most - users[item]) };
}
