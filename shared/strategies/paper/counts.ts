import { columnSizes, type Sparse } from '../../arrays/sparse.ts';
import { sizeOf } from '../../arrays/strings.ts';
import { folksonomyOf } from '../../folksonomy/corpus.ts';
import { resourceTagsPart, userTagsPart } from '../../model/counts.ts';
import type { Part } from '../../model/model.ts';
import { unitPostingsOf } from '../../ranking/cosine.ts';

/** A folksonomy's totals. Its catalogue counts as one tagger. */
export interface TagCounts {
  taggers: number;
  /** By tag: how many taggers used it. */
  users: Uint32Array;
  /** By tag: how often it was assigned. */
  assignments: Uint32Array;
}

export const tagCountsPart: Part<TagCounts> = {
  name: 'tag-counts',
  scope: 'system',
  async build(source, system) {
    const byUser = await source.part(userTagsPart, system);
    const assignments = columnSizes(folksonomyOf(source.corpus, system).catalogue.tags);
    const users = columnSizes(byUser).map((count, tag) => count + Math.sign(assignments[tag]));
    let taggers = Number(assignments.some(Boolean));
    for (let user = 0; user < sizeOf(byUser); user++) taggers += Number(hasTags(byUser, user));
    for (let i = 0; i < byUser.index.length; i++) assignments[byUser.index[i]] += byUser.value[i];
    return { taggers, users, assignments };
  },
};

export function hasTags({ start }: Sparse, user: number): boolean {
  return start[user + 1] > start[user];
}

/** Tag by resource: the profiles of equation 5, each scaled to length 1. */
export const resourcePostingsPart: Part<Sparse> = {
  name: 'resource-postings',
  scope: 'target',
  build: async (source, system) => unitPostingsOf(await source.part(resourceTagsPart, system)),
};
