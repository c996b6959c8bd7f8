import { columnSizes, type SparseMatrix } from '../../../core/sparse-matrix.ts';
import { sizeOf } from '../../../core/strings.ts';
import { findFolksonomy } from '../../../domain/corpus.ts';
import { resourceTagsArtifact, userTagsArtifact } from '../../../model/counts.ts';
import type { Artifact } from '../../../model/model.ts';
import { buildUnitPostings } from '../../../core/cosine.ts';

/** A folksonomy's totals. Its catalogue counts as one tagger. */
export interface TagCounts {
  taggers: number;
  /** By tag: how many taggers used it. */
  users: Uint32Array;
  /** By tag: how often it was assigned. */
  assignments: Uint32Array;
}

export const tagCountsArtifact: Artifact<TagCounts> = {
  name: 'tag-counts',
  version: 1,
  scope: 'system',
  async build(model, system) {
    const byUser = await model.artifact(userTagsArtifact, system);
    const assignments = columnSizes(findFolksonomy(model.corpus, system).catalogue.tags);
    const users = columnSizes(byUser).map((count, tag) => count + Math.sign(assignments[tag]));
    let taggers = Number(assignments.some(Boolean));
    for (let user = 0; user < sizeOf(byUser); user++) taggers += Number(hasTags(byUser, user));
    for (let i = 0; i < byUser.index.length; i++) assignments[byUser.index[i]] += byUser.value[i];
    return { taggers, users, assignments };
  },
};

export function hasTags({ start }: SparseMatrix, user: number): boolean {
  return start[user + 1] > start[user];
}

/** Tag by resource: the profiles of equation 5, each scaled to length 1. */
export const resourcePostingsArtifact: Artifact<SparseMatrix> = {
  name: 'resource-postings',
  version: 1,
  scope: 'target',
  build: async (model, system) => buildUnitPostings(await model.artifact(resourceTagsArtifact, system)),
};
