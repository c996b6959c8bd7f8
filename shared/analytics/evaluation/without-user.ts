import { orderBy } from '../../core/order.ts';
import { findCell } from '../../core/search.ts';
import { rowColumns, readRow, rowSize, type SparseMatrix } from '../../core/sparse-matrix.ts';
import { memoise } from '../../core/memoise.ts';
import { sizeOf } from '../../core/strings.ts';
import { findFolksonomy, type Folksonomy } from '../../domain/corpus.ts';
import { keepRows } from '../../domain/rows.ts';
import {
  isUntaggedInteraction,
  type Popularity,
  resourcePopularityArtifact,
  resourceTagsArtifact,
  tagPopularityArtifact,
  userResourcesArtifact,
  userTagsArtifact,
} from '../../model/counts.ts';
import { distrustedTagsArtifact } from '../../model/distrusted-tags.ts';
import { type Artifact, createLazyModel, type LazyModel, type Model } from '../../model/model.ts';
import { catalogueArtifact, resourcesArtifact, tagsArtifact } from '../../model/names.ts';
import { norm } from '../../core/norm.ts';
import {
  hasTags,
  resourcePostingsArtifact,
  type TagCounts,
  tagCountsArtifact,
} from '../../recommend/strategies/paper/counts.ts';
import { findAntecedent, type Rules } from '../../model/association-rules.ts';
import { rulesArtifact } from '../../recommend/strategies/paper/rules.ts';
import { spellingsArtifact } from '../../recommend/strategies/paper/similar.ts';

interface LeftOut {
  whole: LazyModel;
  system: string;
  user: number;
  /** The model that is being shown. */
  model: Model;
}

/** The artifacts that can be shown less one user. Names and the catalogue stay as they are. */
const SUBTRACTIONS = new Map<Artifact<unknown>, (leftOut: LeftOut) => Promise<unknown>>([
  [tagCountsArtifact, subtractTagCounts],
  [resourcePostingsArtifact, subtractPostings],
  [rulesArtifact, subtractRules],
  [resourcePopularityArtifact, subtractResourcePopularity],
  [tagPopularityArtifact, subtractTagPopularity],
  ...[tagsArtifact, resourcesArtifact, catalogueArtifact, spellingsArtifact, distrustedTagsArtifact].map(
    (artifact: Artifact<unknown>) =>
      [artifact, ({ whole, system }: LeftOut) => whole.artifact(artifact, system)] as const,
  ),
]);

/** The model as it would be had the user done nothing in `system`. */
export function withoutUser(whole: LazyModel, system: string, user: number): Model {
  const { rows } = findFolksonomy(whole.corpus, system);
  const lending = findLendingResources(findFolksonomy(whole.corpus, system));
  const resources = rows.resource.subarray(rows.start[user], rows.start[user + 1]);
  // Where the user's tags are lent to others, leaving them out changes other users' counts too.
  if (!resources.some((resource, i) => rows.tag[rows.start[user] + i] >= 0 && lending.has(resource))) {
    return subtractUser(whole, system, user);
  }
  return createLazyModel(
    keepRows(whole.corpus, system, (other) => other !== user),
    () => whole.knowledge(),
    (artifact, of) => (of === system ? undefined : whole.artifact(artifact, of)),
  );
}

/** The resources that lend the crowd's tags to somebody. */
const findLendingResources = memoise(({ rows, catalogue }: Folksonomy) => {
  const lending = new Set<number>();
  for (let user = 0; user < sizeOf(rows); user++) {
    for (let i = rows.start[user]; i < rows.start[user + 1]; i++) {
      if (isUntaggedInteraction(rows, user, i) && !rowSize(catalogue.tags, rows.resource[i]))
        lending.add(rows.resource[i]);
    }
  }
  return lending;
});

/** Subtracts from the counts, which is much quicker than building them again. */
function subtractUser(whole: LazyModel, system: string, user: number): Model {
  const shown = new Map<Artifact<unknown>, Promise<unknown>>();
  const model: Model = {
    systems: whole.systems,
    knowledge: () => whole.knowledge(),
    artifact<T>(artifact: Artifact<T>, of = system): Promise<T> {
      if (of !== system) return whole.artifact(artifact, of);
      const subtract = SUBTRACTIONS.get(artifact);
      if (!subtract) throw new Error(`A user cannot be subtracted from ${artifact.name}`);
      if (!shown.has(artifact)) shown.set(artifact, subtract({ whole, system, user, model }));
      return shown.get(artifact) as Promise<T>;
    },
  };
  return model;
}

async function subtractTagCounts({ whole, system, user }: LeftOut): Promise<TagCounts> {
  const [counts, byUser] = await Promise.all([
    whole.artifact(tagCountsArtifact, system),
    whole.artifact(userTagsArtifact, system),
  ]);
  const [users, assignments] = [counts.users.slice(), counts.assignments.slice()];
  for (const [tag, count] of readRow(byUser, user)) {
    users[tag]--;
    assignments[tag] -= count;
  }
  return { taggers: counts.taggers - Number(hasTags(byUser, user)), users, assignments };
}

async function subtractPostings({ whole, system, user }: LeftOut): Promise<SparseMatrix> {
  const postings = await whole.artifact(resourcePostingsArtifact, system);
  const byResource = await whole.artifact(resourceTagsArtifact, system);
  const { rows } = findFolksonomy(whole.corpus, system);
  const changed = new Map<number, Map<number, number>>();
  for (let i = rows.start[user]; i < rows.start[user + 1]; i++) {
    const [resource, tag] = [rows.resource[i], rows.tag[i]];
    if (resource < 0 || tag < 0) continue;
    const counts = changed.get(resource) ?? readRow(byResource, resource);
    changed.set(resource, counts.set(tag, counts.get(tag)! - 1));
  }
  const value = postings.value.slice();
  for (const [resource, counts] of changed) {
    const length = norm([...counts.values()]);
    for (const [tag, count] of counts) value[findCell(postings, tag, resource)] = count && count / length;
  }
  return { ...postings, value };
}

async function subtractRules({ whole, system, user }: LeftOut): Promise<Rules[]> {
  const consequents = rowColumns(await whole.artifact(userTagsArtifact, system), user);
  const subtract = async (rules: Rules): Promise<Rules> => {
    const antecedents = rowColumns(await whole.artifact(userTagsArtifact, rules.system), user);
    if (!antecedents.length || !consequents.length) return rules;
    const [antecedentCounts, value] = [rules.antecedentCounts.slice(), rules.together.value.slice()];
    const isConsequent = new Uint8Array(rules.together.columns);
    for (const tag of consequents) isConsequent[tag] = 1;
    const { start, index } = rules.together;
    for (const tag of antecedents) {
      const row = findAntecedent(rules, tag);
      if (row < 0) continue;
      antecedentCounts[row]--;
      for (let i = start[row]; i < start[row + 1]; i++) value[i] -= isConsequent[index[i]];
    }
    return { ...rules, people: rules.people - 1, antecedentCounts, together: { ...rules.together, value } };
  };
  return Promise.all((await whole.artifact(rulesArtifact, system)).map(subtract));
}

async function subtractResourcePopularity({ whole, system, user }: LeftOut): Promise<Popularity> {
  const liked = rowColumns(await whole.artifact(userResourcesArtifact, system), user);
  return subtractPopularity(await whole.artifact(resourcePopularityArtifact, system), liked);
}

async function subtractTagPopularity({ whole, system, user, model }: LeftOut): Promise<Popularity> {
  const used = rowColumns(await whole.artifact(userTagsArtifact, system), user);
  const { users, order } = subtractPopularity(await whole.artifact(tagPopularityArtifact, system), used);
  const counts = await model.artifact(tagCountsArtifact, system);
  return { users, order: order.filter((tag) => counts.users[tag] > 0) };
}

function subtractPopularity(popularity: Popularity, items: Uint32Array): Popularity {
  const users = popularity.users.slice();
  const most = users[popularity.order[0]] ?? 0;
  for (const item of items) users[item]--;
  return { users, order: orderBy(popularity.order, most + 1, (item) => most - users[item]) };
}
