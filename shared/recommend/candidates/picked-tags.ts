import { rowColumns } from '../../core/sparse-matrix.ts';
import { accumulate } from '../../core/sparse-vector.ts';
import { matchFreshPicks } from '../signals/picks.ts';
import type { CandidateSource } from './source.ts';

/** Resources by how many of the picked tags they have. */
export const pickedTags: CandidateSource = {
  name: 'picked-tags',
  kind: 'resources',
  prior: 2,
  compute: ({ signals: { indexes, picked, size } }) =>
    accumulate(size, (into) => {
      for (const tag of picked.index) {
        for (const resource of rowColumns(indexes.resourcesByTag.postings, tag)) into.add(resource, 1);
      }
    }),
};

/** The same for those that are newer than the model. */
export const freshPickedTags: CandidateSource = {
  name: 'fresh-picked-tags',
  kind: 'resources',
  prior: 2,
  compute: ({ signals }) => matchFreshPicks(signals),
};
