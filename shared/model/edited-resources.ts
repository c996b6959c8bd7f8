import { rowSize } from '../core/sparse-matrix.ts';
import { sizeOf } from '../core/strings.ts';
import { findFolksonomy } from '../domain/corpus.ts';
import type { Artifact } from './model.ts';
import { MIN_PEOPLE } from './support.ts';

/**
 * By resource: 1 if a few people gave it all its tags, and others use it without tagging. That is how editors work, and
 * the defences against shilling would leave such a resource no tags. Those are built from it, and it is not stored.
 */
export const editedResourcesArtifact: Artifact<Uint8Array> = {
  name: 'edited-resources',
  version: 1,
  scope: 'target',
  build({ corpus }, system) {
    const { rows, resources, catalogue } = findFolksonomy(corpus, system);
    const { start, resource, tag } = rows;
    const [taggers, isUsed] = [new Uint32Array(sizeOf(resources)), new Uint8Array(sizeOf(resources))];
    for (let user = 0; user < sizeOf(rows); user++) {
      for (let i = start[user]; i < start[user + 1]; i++) {
        // A user's last row for a resource is a tag if they gave it any.
        if (resource[i] < 0 || (i + 1 < start[user + 1] && resource[i + 1] === resource[i])) continue;
        if (tag[i] >= 0) taggers[resource[i]]++;
        else isUsed[resource[i]] = 1;
      }
    }
    return isUsed.map((used, item) =>
      Number(used && taggers[item] > 0 && taggers[item] < MIN_PEOPLE && !rowSize(catalogue.tags, item)),
    );
  },
};
