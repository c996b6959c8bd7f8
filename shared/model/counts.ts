import { orderBy, positions } from '../core/order.ts';
import { columnSizes, cumulate, type SparseMatrix, buildMatrix } from '../core/sparse-matrix.ts';
import { sizeOf } from '../core/strings.ts';
import { DISLIKE, findFolksonomy, INTERACTION } from '../domain/corpus.ts';
import type { Artifact } from './model.ts';

/** User by tag: on how many resources. An interaction with a resource that the user did not tag lends its catalogue tags. */
export const userTagsArtifact: Artifact<SparseMatrix> = {
  name: 'user-tags',
  scope: 'system',
  build({ corpus }, system) {
    const { rows, catalogue } = findFolksonomy(corpus, system);
    return buildMatrix(sizeOf(rows), sizeOf(corpus.tags), (user, into) => {
      for (let i = rows.start[user], end = rows.start[user + 1]; i < end; i++) {
        if (rows.tag[i] >= 0) into.add(rows.tag[i], 1);
        else if (rows.tag[i] === INTERACTION && (i + 1 === end || rows.resource[i + 1] !== rows.resource[i])) {
          into.addRow(catalogue.tags, rows.resource[i], 1);
        }
      }
    });
  },
};

/** User by resource: 1 for each that the user tagged or interacted with, and did not dislike. */
export const userResourcesArtifact: Artifact<SparseMatrix> = {
  name: 'user-resources',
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
  scope: 'target',
  build: async (source, system) => rankByUsers(await source.artifact(userResourcesArtifact, system), () => true),
};

export const tagPopularityArtifact: Artifact<Popularity> = {
  name: 'tag-popularity',
  scope: 'target',
  async build(source, system) {
    const onResources = columnSizes(await source.artifact(resourceTagsArtifact, system));
    return rankByUsers(await source.artifact(userTagsArtifact, system), (tag) => onResources[tag] > 0);
  },
};

function rankByUsers(byUser: SparseMatrix, isListed: (item: number) => boolean): Popularity {
  const users = columnSizes(byUser);
  const items = positions(users.length).filter((item) => users[item] > 0 || isListed(item));
  const everybody = sizeOf(byUser);
  return { users, order: orderBy(items, everybody + 1, (item) => everybody - users[item]) };
}
