import { orderBy, positions } from '../core/order.ts';
import { columnSizes, cumulate, rowColumns, rowSize, type SparseMatrix, buildMatrix } from '../core/sparse-matrix.ts';
import { sizeOf } from '../core/strings.ts';
import { DISLIKE, findFolksonomy, INTERACTION, type Rows } from '../domain/corpus.ts';
import { loadDistrustedTags } from './distrusted-tags.ts';
import { listLentTags } from './lending.ts';
import type { Artifact, LazyModel } from './model.ts';

/** User by tag: on how many resources. An interaction counts for the tags that its resource lends. */
export const userTagsArtifact: Artifact<SparseMatrix> = {
  name: 'user-tags',
  version: 3,
  scope: 'system',
  // Version 1 lacks the tags that the crowd lends, and is near enough to serve until it is rebuilt.
  upgrades: { 1: (stored: SparseMatrix) => stored },
  async build(model, system) {
    const { rows } = findFolksonomy(model.corpus, system);
    const lent = rows.tag.includes(INTERACTION) ? await tabulateLentTags(model, system) : undefined;
    return buildMatrix(sizeOf(rows), sizeOf(model.corpus.tags), (user, into) => {
      for (let i = rows.start[user]; i < rows.start[user + 1]; i++) {
        if (rows.tag[i] >= 0) into.add(rows.tag[i], 1);
        else if (isUntaggedInteraction(rows, user, i)) into.addRow(lent!, rows.resource[i], 1);
      }
    });
  },
};

/** Whether a user's row is an interaction with a resource that they did not tag. A resource's tags follow that row. */
export function isUntaggedInteraction({ start, resource, tag }: Rows, user: number, row: number): boolean {
  return tag[row] === INTERACTION && (row + 1 === start[user + 1] || resource[row + 1] !== resource[row]);
}

/** Resource by tag: 1 for each tag that it lends. */
async function tabulateLentTags(model: LazyModel, system: string): Promise<SparseMatrix> {
  const folksonomy = findFolksonomy(model.corpus, system);
  const catalogue = folksonomy.catalogue.tags;
  const counts = folksonomy.private ? undefined : await model.artifact(resourceTagsArtifact, system);
  const distrusted = counts && (await loadDistrustedTags(model, system));
  return buildMatrix(sizeOf(catalogue), sizeOf(model.corpus.tags), (resource, into) => {
    const listed = Array.from(rowColumns(catalogue, resource));
    for (const tag of listLentTags({ catalogue, counts, distrusted }, resource, listed, (same) => same))
      into.add(tag, 1);
  });
}

/** User by resource: 1 for each that the user tagged or interacted with, and did not dislike. */
export const userResourcesArtifact: Artifact<SparseMatrix> = {
  name: 'user-resources',
  version: 1,
  scope: 'system',
  build({ corpus }, system) {
    const { rows, resources } = findFolksonomy(corpus, system);
    return buildMatrix(sizeOf(rows), sizeOf(resources), (user, into) => {
      for (let i = rows.start[user], last = -1; i < rows.start[user + 1]; last = rows.resource[i++]) {
        if (rows.resource[i] !== last && rows.tag[i] !== DISLIKE) into.add(rows.resource[i], 1);
      }
    });
  },
};

/** Resource by tag: how many users assigned it, with the catalogue as one more. Equation 5 of Abel et al., unscaled. */
export const resourceTagsArtifact: Artifact<SparseMatrix> = {
  name: 'resource-tags',
  version: 1,
  scope: 'target',
  build({ corpus }, system) {
    const { rows, resources, catalogue } = findFolksonomy(corpus, system);
    const isAssignment = (i: number): boolean => rows.resource[i] >= 0 && rows.tag[i] >= 0;
    const start = new Uint32Array(sizeOf(resources) + 1);
    for (let i = 0; i < rows.tag.length; i++) if (isAssignment(i)) start[rows.resource[i] + 1]++;
    const next = cumulate(start).slice();
    const tags = new Uint32Array(start[sizeOf(resources)]);
    for (let i = 0; i < rows.tag.length; i++) if (isAssignment(i)) tags[next[rows.resource[i]]++] = rows.tag[i];
    return buildMatrix(sizeOf(resources), sizeOf(corpus.tags), (resource, into) => {
      for (let i = start[resource]; i < start[resource + 1]; i++) into.add(tags[i], 1);
      into.addRow(catalogue.tags, resource, 1);
    });
  },
};

export interface Popularity {
  /** By item: how many users have it. */
  users: Uint32Array;
  /** The system's items, those with the most users first. */
  order: Uint32Array;
}

export const resourcePopularityArtifact: Artifact<Popularity> = {
  name: 'resource-popularity',
  version: 1,
  scope: 'target',
  build: async (model, system) => rankByUsers(await model.artifact(userResourcesArtifact, system), () => true),
};

export const tagPopularityArtifact: Artifact<Popularity> = {
  name: 'tag-popularity',
  version: 1,
  scope: 'target',
  async build(model, system) {
    const onResources = columnSizes(await model.artifact(resourceTagsArtifact, system));
    return rankByUsers(await model.artifact(userTagsArtifact, system), (tag) => onResources[tag] > 0);
  },
};

function rankByUsers(byUser: SparseMatrix, isListed: (item: number) => boolean): Popularity {
  const users = columnSizes(byUser);
  const items = positions(users.length).filter((item) => users[item] > 0 || isListed(item));
  const everybody = sizeOf(byUser);
  return { users, order: orderBy(items, everybody + 1, (item) => everybody - users[item]) };
}

/** By user: 1 for those who have a tag or a resource in the system. Other artifacts are built from it. */
export const activeUsersArtifact: Artifact<Uint8Array> = {
  name: 'active-users',
  version: 1,
  scope: 'system',
  async build(model, system) {
    const tags = await model.artifact(userTagsArtifact, system);
    const resources = await model.artifact(userResourcesArtifact, system);
    return new Uint8Array(sizeOf(tags)).map((_, user) => Math.sign(rowSize(tags, user) + rowSize(resources, user)));
  },
};
