import { borrowedArtifact } from '../../model/borrowed.ts';
import {
  type Borrowed,
  findBorrowedEntities,
  findEntities,
  computeFingerprint,
  sumTopics,
} from '../../knowledge/fingerprints/fingerprint.ts';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Model, Artifact } from '../../model/model.ts';
import type { Query } from '../query/strategy.ts';
import { cluster, type Clustered } from './clusters.ts';
import { type Documents, listDocuments, freshDocuments } from './documents.ts';
import type { Interest } from './interests.ts';
import { memoiseFresh } from './segments.ts';
import { FINE, scaleTo, buildVectors } from '../../core/dense-vectors.ts';

/** What fingerprints are made with. */
export interface Linker {
  knowledge: Knowledge;
  borrowed?: Borrowed;
}

/** Each resource's fingerprint, scaled to length 1. */
export const fingerprintsArtifact: Artifact<Clustered> = {
  name: 'fingerprints',
  version: 1,
  scope: 'target',
  poolsPublicSystems: true,
  async build(model, system) {
    const documents = await listDocuments(model, system);
    return fingerprintDocuments(documents, await loadLinker(model, documents.tags.index.length > 0));
  },
};

export const freshFingerprints = memoiseFresh((fresh, _stored: Clustered, linker: Linker) =>
  fingerprintDocuments(freshDocuments(fresh), linker),
);

/** What unknown tags borrow is loaded only where there are tags. */
async function loadLinker(model: Model, hasTags: boolean): Promise<Linker> {
  const [knowledge, borrowed] = await Promise.all([
    model.knowledge(),
    hasTags ? model.artifact(borrowedArtifact) : undefined,
  ]);
  return { knowledge, borrowed };
}

export function loadQueryLinker(model: Model, { fresh }: Query, interests: readonly Interest[]): Promise<Linker> {
  return loadLinker(model, interests.some(({ tags }) => tags.size) || fresh.some(({ tags }) => tags?.length));
}

export function fingerprintDocuments(
  { size, textAt, tags, tagNames }: Documents,
  { knowledge, borrowed }: Linker,
): Clustered {
  // What an unknown tag borrows is the same wherever it is, so it is summed once and not linked with the rest.
  const lent = tagNames.map((name) => {
    const entities = borrowed && findBorrowedEntities(knowledge, { tags: [name] }, borrowed);
    return entities?.size ? sumTopics(knowledge, entities) : undefined;
  });
  const { start, index, value } = tags;
  return cluster(
    buildVectors(FINE, size, knowledge.topics.length, (item) => {
      const known = new Map<string, number>();
      for (let i = start[item]; i < start[item + 1]; i++) if (!lent[index[i]]) known.set(tagNames[index[i]], value[i]);
      const sums = sumTopics(knowledge, findEntities(knowledge, { text: textAt(item), tags: known }));
      for (let i = start[item]; i < start[item + 1]; i++) {
        lent[index[i]]?.forEach((weight, topic) => (sums[topic] += value[i] * weight));
      }
      return scaleTo(1, sums);
    }),
  );
}

/** The interests' fingerprints as one, of length 1, or zeros when no entity is found. */
export function fingerprintInterests({ knowledge, borrowed }: Linker, interests: readonly Interest[]): Float64Array {
  const sum = new Float64Array(knowledge.topics.length);
  for (const interest of interests) {
    computeFingerprint(knowledge, interest, { borrowed })?.forEach(
      (share, topic) => (sum[topic] += interest.weight * share),
    );
  }
  return scaleTo(1, sum);
}
