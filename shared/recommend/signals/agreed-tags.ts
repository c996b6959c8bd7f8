import { valueAt } from '../../core/search.ts';
import { buildMatrix, type QuantisedMatrix } from '../../core/sparse-matrix.ts';
import { sizeOf } from '../../core/strings.ts';
import { findFolksonomy } from '../../domain/corpus.ts';
import { resourceTagsArtifact } from '../../model/counts.ts';
import type { Artifact } from '../../model/model.ts';
import { MIN_PEOPLE } from '../../model/support.ts';
import { indexDocuments } from './tfidf-index.ts';

/** Resources as TF-IDF vectors of the tags that several people gave them. A private system shows no more of its crowd. */
export const agreedTagsArtifact: Artifact<QuantisedMatrix> = {
  name: 'agreed-tags',
  version: 1,
  scope: 'system',
  async build(model, system) {
    const { catalogue } = findFolksonomy(model.corpus, system);
    const { start, index, value, columns } = await model.artifact(resourceTagsArtifact, system);
    const agreed = buildMatrix(sizeOf(catalogue.tags), columns, (resource, into) => {
      for (let i = start[resource]; i < start[resource + 1]; i++) {
        const people = value[i] - valueAt(catalogue.tags, resource, index[i]);
        if (people >= MIN_PEOPLE) into.add(index[i], people);
      }
    });
    return indexDocuments(agreed).vectors;
  },
};
