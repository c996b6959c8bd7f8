import { valueAt } from '../core/search.ts';
import { readRow, type SparseMatrix } from '../core/sparse-matrix.ts';

/** How many of the crowd's tags a resource lends when the catalogue gives it none. */
const CROWD_TAGS = 10;

/** A system's tags as a model has them, resource by tag. */
export interface ResourceTags {
  catalogue: SparseMatrix;
  /** The catalogue's and everybody's together. Absent for a private system, where nobody sees another's tags. */
  counts?: SparseMatrix;
  /** By tag: see `distrustedTagsArtifact`. */
  distrusted?: Uint8Array;
}

/**
 * The tags that a resource lends to somebody who interacts with it and does not tag it: those that the catalogue lists,
 * or else those that the crowd gave it most often.
 */
export function listLentTags<Tag>(
  { catalogue, counts, distrusted }: ResourceTags,
  resource: number,
  listed: readonly Tag[],
  toTag: (tag: number) => Tag,
): readonly Tag[] {
  if (listed.length || !counts) return listed;
  return [...readRow(counts, resource)]
    .map(([tag, count]) => ({ tag, users: count - valueAt(catalogue, resource, tag) }))
    .filter(({ tag, users }) => users > 0 && !distrusted?.[tag])
    .sort((a, b) => b.users - a.users)
    .slice(0, CROWD_TAGS)
    .map(({ tag }) => toTag(tag));
}
