import type { SparseMatrix } from '../../core/sparse-matrix.ts';
import { find, decodeStrings, sizeOf } from '../../core/strings.ts';
import { catalogueArtifact, textsArtifact } from '../../model/names.ts';
import type { Artifact } from '../../model/model.ts';
import { cluster, type Clustered } from './clusters.ts';
import { freshDocuments } from './documents.ts';
import { fingerprintDocuments, fingerprintsArtifact, type Linker } from './fingerprints.ts';
import { addTerm, fitLatentSpace, type LatentSpace, NO_SPACE } from './latent.ts';
import { memoiseFresh } from './segments.ts';
import {
  frequencyAt,
  freshTermWeights,
  bm25Idf,
  type TermIndex,
  termIndexArtifact,
  termWeightsArtifact,
} from './term-index.ts';
import { addVector, centre, COARSE, averageVectors, buildVectors } from '../../core/dense-vectors.ts';

/** A document's embedding is its latent topics, and then its fingerprint. */
export interface EmbeddingSpace {
  latent: LatentSpace;
  meanFingerprint: Float64Array;
}

/** The fingerprint's share in the product of two embeddings. */
const FINGERPRINT_SHARE = 0.15;

/** Latent topics are fitted only where there are titles or texts. */
export const embeddingsArtifact: Artifact<{ space: EmbeddingSpace; subjects: Clustered }> = {
  name: 'subjects',
  version: 1,
  scope: 'target',
  poolsPublicSystems: true,
  async build(model, system) {
    const { titles } = await model.artifact(catalogueArtifact, system);
    const texts = await model.artifact(textsArtifact, system);
    const [index, catalogue] = [
      await model.artifact(termIndexArtifact, system),
      await model.artifact(termWeightsArtifact, system),
    ];
    const fingerprints = await model.artifact(fingerprintsArtifact, system);
    const latent = titles.bytes.length + texts.bytes.length ? fitLatentSpace(catalogue) : NO_SPACE;
    const space = { latent, meanFingerprint: averageVectors(fingerprints) };
    const rows = Array.from({ length: sizeOf(index.terms) }, (_, row) => row);
    return { space, subjects: embedDocuments(space, index, catalogue.weights, rows, fingerprints) };
  },
};

export const freshEmbeddings = memoiseFresh((fresh, space: EmbeddingSpace, index: TermIndex, linker: Linker) => {
  const { terms, weights } = freshTermWeights(fresh, index);
  const rows = decodeStrings(terms).map((term) => find(index.terms, term));
  return embedDocuments(space, index, weights, rows, fingerprintDocuments(freshDocuments(fresh), linker));
});

/** Joins a sum of terms' vectors and a fingerprint in `embedding`, changing both. Its length is then at most 1. */
export function embedDocument(
  { latent, meanFingerprint }: EmbeddingSpace,
  terms: Float64Array,
  fingerprint: Float64Array,
  embedding = new Float64Array(terms.length + fingerprint.length),
): Float64Array {
  embedding.set(centre(terms, latent.mean, Math.sqrt(1 - FINGERPRINT_SHARE)));
  embedding.set(centre(fingerprint, meanFingerprint, Math.sqrt(FINGERPRINT_SHARE)), terms.length);
  return embedding;
}

/** `weights` is document by term, and `rows` has each of those terms' row in the index that the space was fitted on. */
function embedDocuments(
  space: EmbeddingSpace,
  fitted: TermIndex,
  weights: SparseMatrix,
  rows: number[],
  fingerprints: Clustered,
): Clustered {
  const { start, index, value } = weights;
  const terms = new Float64Array(space.latent.mean.length);
  const fingerprint = new Float64Array(fingerprints.dimensions);
  const embedding = new Float64Array(terms.length + fingerprint.length);
  const idfs = rows.map((row) => bm25Idf(frequencyAt(fitted, row), fitted.filled));
  return cluster(
    buildVectors(COARSE, sizeOf(weights), embedding.length, (item) => {
      terms.fill(0);
      for (let i = start[item]; i < start[item + 1]; i++) {
        addTerm(terms, space.latent, rows[index[i]], idfs[index[i]] * value[i]);
      }
      return embedDocument(
        space,
        terms,
        addVector(fingerprint.fill(0), fingerprints, fingerprints.places[item]),
        embedding,
      );
    }),
  );
}
