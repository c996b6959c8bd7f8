import { orderBy, positions } from '../arrays/order.ts';
import { columnSizes, cumulate, type Sparse, sparseOf } from '../arrays/sparse.ts';
import { sizeOf } from '../arrays/strings.ts';
import { DISLIKE, folksonomyOf, INTERACTION } from '../folksonomy/corpus.ts';
import type { Part } from './model.ts';

/** User by tag: on how many resources. An interaction with a resource that the user did not tag lends its catalogue tags. */
export const userTagsPart: Part<Sparse> = {
  name: 'user-tags',
  scope: 'system',
  build({ corpus }, system) {
    const { rows, catalogue } = folksonomyOf(corpus, system);
    return sparseOf(sizeOf(rows), sizeOf(corpus.tags), (user, into) => {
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
export const userResourcesPart: Part<Sparse> = {
  name: 'user-resources',
  scope: 'system',
  build({ corpus }, system) {
    const { rows, resources } = folksonomyOf(corpus, system);
    return sparseOf(sizeOf(rows), sizeOf(resources), (user, into) => {
      for (let i = rows.start[user], last = -1; i < rows.start[user + 1]; last = rows.resource[i++]) {
        if (rows.resource[i] !== last && rows.tag[i] !== DISLIKE) into.add(rows.resource[i], 1);
      }
    });
  },
};

/** Resource by tag: how many users assigned it, with the catalogue as one more. Equation 5 of Abel et al., unscaled. */
export const resourceTagsPart: Part<Sparse> = {
  name: 'resource-tags',
  scope: 'target',
  build({ corpus }, system) {
    const { rows, resources, catalogue } = folksonomyOf(corpus, system);
    const isAssignment = (i: number): boolean => rows.resource[i] >= 0 && rows.tag[i] >= 0;
    const start = new Uint32Array(sizeOf(resources) + 1);
    for (let i = 0; i < rows.tag.length; i++) if (isAssignment(i)) start[rows.resource[i] + 1]++;
    const next = cumulate(start).slice();
    const tags = new Uint32Array(start[sizeOf(resources)]);
    for (let i = 0; i < rows.tag.length; i++) if (isAssignment(i)) tags[next[rows.resource[i]]++] = rows.tag[i];
    return sparseOf(sizeOf(resources), sizeOf(corpus.tags), (resource, into) => {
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

export const resourcePopularityPart: Part<Popularity> = {
  name: 'resource-popularity',
  scope: 'target',
  build: async (source, system) => popularityOf(await source.part(userResourcesPart, system), () => true),
};

export const tagPopularityPart: Part<Popularity> = {
  name: 'tag-popularity',
  scope: 'target',
  async build(source, system) {
    const onResources = columnSizes(await source.part(resourceTagsPart, system));
    return popularityOf(await source.part(userTagsPart, system), (tag) => onResources[tag] > 0);
  },
};

function popularityOf(byUser: Sparse, isListed: (item: number) => boolean): Popularity {
  const users = columnSizes(byUser);
  const items = positions(users.length).filter((item) => users[item] > 0 || isListed(item));
  const everybody = sizeOf(byUser);
  return { users, order: orderBy(items, everybody + 1, (item) => everybody - users[item]) };
}
