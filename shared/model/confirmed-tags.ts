import { findCell, valueAt } from '../core/search.ts';
import {
  type AnyMatrix,
  buildMatrix,
  columnSizes,
  type QuantisedMatrix,
  quantise,
  rowColumns,
  rowSize,
  type SparseMatrix,
} from '../core/sparse-matrix.ts';
import { sizeOf } from '../core/strings.ts';
import { resourceTagsArtifact, userResourcesArtifact, userTagsArtifact } from './counts.ts';
import { loadDistrustedTags } from './distrusted-tags.ts';
import { editedResourcesArtifact } from './edited-resources.ts';
import { type Artifact, ifAvailable } from './model.ts';
import { catalogueArtifact } from './names.ts';
import { MIN_PEOPLE } from './support.ts';

// A defence against shilling, in which a few accounts give a resource the tags that everybody looks for. On the word of
// a few, a resource has a budget of common tags. A rare tag, which puts it before few people, costs next to nothing.

/** In common tags: a resource's budget, and the least that one keeps of a share in it. */
const [BUDGET, MIN_BUDGET] = [4, 0.5];
/** Where editors tag what most people use, a budget is at least this many times what they usually ask for. */
const LEEWAY = 1.5;
/** A tag is common when it has as many users as the one that a person picks has on average, and at least so many. */
const MIN_COMMON = 20;
/** Somebody with more resources than this shares as many budgets among them, and one for each that is edited. */
const RESOURCES_PER_PERSON = 50;
/** What an assignment counts for when its tag is distrusted. */
const DISTRUSTED = 0.04;

/**
 * Resource by tag: those that the catalogue lists or several people gave, and the others that fit the budget, the rarest
 * first. The budget of a resource that asks for more shrinks in proportion, so that adding tags gains nothing.
 */
export const confirmedTagsArtifact: Artifact<QuantisedMatrix> = {
  name: 'confirmed-tags',
  version: 1,
  scope: 'target',
  async build(model, system) {
    const counts = await model.artifact(resourceTagsArtifact, system);
    const { tags: listed } = await model.artifact(catalogueArtifact, system);
    const users = columnSizes(await model.artifact(userTagsArtifact, system));
    const byUser = await model.artifact(userResourcesArtifact, system);
    // A model of format 1 cannot tell which resources are edited.
    const edited = (await ifAvailable(() => model.artifact(editedResourcesArtifact, system))) ?? new Uint8Array(0);
    const backing = measureBacking(byUser, edited);
    const common = Math.max(MIN_COMMON, sum(Array.from(users, (n) => n * n)) / (sum(users) || 1));
    const price = (tag: number): number => Math.min(1, users[tag] / common);
    const usual = findMedian(byUser, (resource) =>
      edited[resource] ? sum(Array.from(rowColumns(counts, resource), price)) : 0,
    );
    const whole = Math.max(BUDGET, LEEWAY * usual);
    const confirmed = buildMatrix(sizeOf(counts), counts.columns, (resource, into) => {
      const claimed: number[] = [];
      for (let i = counts.start[resource]; i < counts.start[resource + 1]; i++) {
        const tag = counts.index[i];
        if (counts.value[i] >= MIN_PEOPLE || valueAt(listed, resource, tag)) into.add(tag, 1);
        else claimed.push(tag);
      }
      const budget = Math.max(whole * backing[resource], MIN_BUDGET);
      let left = Math.min(budget, budget ** 2 / sum(claimed.map(price)));
      for (const tag of claimed.sort((a, b) => users[a] - users[b])) if ((left -= price(tag)) >= 0) into.add(tag, 1);
    });
    return quantise(confirmed);
  },
};

/** `resourceTagsArtifact`, with a count below 1 where it is doubted. Indexes are built from it, and it is not stored. */
export const trustedCountsArtifact: Artifact<SparseMatrix> = {
  name: 'trusted-counts',
  version: 1,
  scope: 'target',
  async build(model, system) {
    const counts = await model.artifact(resourceTagsArtifact, system);
    const confirmed = await model.artifact(confirmedTagsArtifact, system);
    const distrusted = await loadDistrustedTags(model, system);
    const value = new Float32Array(counts.value.length);
    for (let resource = 0; resource < sizeOf(counts); resource++) {
      value.fill(weighUnconfirmed(counts, confirmed, resource), counts.start[resource], counts.start[resource + 1]);
      for (const tag of rowColumns(confirmed, resource)) {
        const cell = findCell(counts, resource, tag);
        value[cell] = distrusted[tag] ? DISTRUSTED : counts.value[cell];
      }
    }
    return { ...counts, value };
  },
};

/** Indexes take a count's square root, so all of a resource's unconfirmed tags together weigh less than one tag. */
export function weighUnconfirmed(all: AnyMatrix, confirmed: AnyMatrix, resource: number): number {
  return (1 + Math.max(1, rowSize(all, resource) - rowSize(confirmed, resource))) ** -2;
}

function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The median of a measure of resources, where each user has one vote to share among theirs. */
function findMedian(byUser: SparseMatrix, measure: (resource: number) => number): number {
  const votes = new Float64Array(byUser.columns);
  for (let user = 0; user < sizeOf(byUser); user++) {
    for (const resource of rowColumns(byUser, user)) votes[resource] += 1 / rowSize(byUser, user);
  }
  const values = votes.map((_, resource) => measure(resource));
  const descending = [...values.keys()].filter((resource) => values[resource]).sort((a, b) => values[b] - values[a]);
  let left = sum(votes) / 2;
  for (const resource of descending) if ((left -= votes[resource]) < 0) return values[resource];
  return 0;
}

/** By resource: the share of a budget, at most 1, that its users have for it. */
function measureBacking(byUser: SparseMatrix, edited: Uint8Array): Float64Array {
  const backing = new Float64Array(byUser.columns);
  for (let user = 0; user < sizeOf(byUser); user++) {
    const own = rowColumns(byUser, user);
    const budgets = own.reduce((total, resource) => total + (edited[resource] ?? 0), RESOURCES_PER_PERSON);
    const share = Math.min(1, budgets / own.length);
    for (const resource of own) backing[resource] += share;
  }
  return backing.map((shares) => Math.min(1, shares));
}
