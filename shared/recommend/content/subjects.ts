import type { SparseMatrix } from '../../core/sparse-matrix.ts';
import { find, decodeStrings, sizeOf } from '../../core/strings.ts';
import { findFolksonomy } from '../../domain/corpus.ts';
import type { Artifact } from '../../model/model.ts';
import { cluster, type Clustered } from './clusters.ts';
import { freshDocuments } from './documents.ts';
import { fingerprintDocuments, fingerprintsArtifact, type Linker } from './fingerprint.ts';
import { addTerm, fitSpace, type LatentSpace, NO_SPACE } from './latent.ts';
import { fromFresh } from './segments.ts';
import {
  frequencyAt,
  freshTermWeights,
  bm25Idf,
  type TermIndex,
  termIndexArtifact,
  termWeightsArtifact,
} from './term-index.ts';
import { addVector, centre, COARSE, averageVectors, buildVectors } from '../../core/dense-vectors.ts';

/** What a document is about, as one vector: its latent topics, then its fingerprint. */
export interface SubjectSpace {
  latent: LatentSpace;
  meanFingerprint: Float64Array;
}

/** The fingerprint's share in the product of two subjects. */
const FINGERPRINT_SHARE = 0.15;

/** Latent topics are fitted only where there are titles or texts. */
export const subjectsArtifact: Artifact<{ space: SubjectSpace; subjects: Clustered }> = {
  name: 'subjects',
  scope: 'target',
  async build(source, system) {
    const { titles, texts } = findFolksonomy(source.corpus, system).catalogue;
    const [index, catalogue] = [
      await source.artifact(termIndexArtifact, system),
      await source.artifact(termWeightsArtifact, system),
    ];
    const fingerprints = await source.artifact(fingerprintsArtifact, system);
    const latent = titles.bytes.length + texts.bytes.length ? fitSpace(catalogue) : NO_SPACE;
    const space = { latent, meanFingerprint: averageVectors(fingerprints) };
    const rows = Array.from({ length: sizeOf(index.terms) }, (_, row) => row);
    return { space, subjects: embedDocuments(space, index, catalogue.weights, rows, fingerprints) };
  },
};

export const freshSubjects = fromFresh((fresh, space: SubjectSpace, index: TermIndex, linker: Linker) => {
  const { terms, weights } = freshTermWeights(fresh, index);
  const rows = decodeStrings(terms).map((term) => find(index.terms, term));
  return embedDocuments(space, index, weights, rows, fingerprintDocuments(freshDocuments(fresh), linker));
});

/** Joins a sum of terms' vectors and a fingerprint in `subject`, changing both. Its length is then at most 1. */
export function embedDocument(
  { latent, meanFingerprint }: SubjectSpace,
  terms: Float64Array,
  fingerprint: Float64Array,
  subject = new Float64Array(terms.length + fingerprint.length),
): Float64Array {
  subject.set(centre(terms, latent.mean, Math.sqrt(1 - FINGERPRINT_SHARE)));
  subject.set(centre(fingerprint, meanFingerprint, Math.sqrt(FINGERPRINT_SHARE)), terms.length);
  return subject;
}

/** `weights` is document by term, and `rows` has each of those terms' row in the index that the space was fitted on. */
function embedDocuments(
  space: SubjectSpace,
  fitted: TermIndex,
  weights: SparseMatrix,
  rows: number[],
  fingerprints: Clustered,
): Clustered {
  const { start, index, value } = weights;
  const terms = new Float64Array(space.latent.mean.length);
  const fingerprint = new Float64Array(fingerprints.dimensions);
  const subject = new Float64Array(terms.length + fingerprint.length);
  const idfs = rows.map((row) => bm25Idf(frequencyAt(fitted, row), fitted.filled));
  return cluster(
    buildVectors(COARSE, sizeOf(weights), subject.length, (item) => {
      terms.fill(0);
      for (let i = start[item]; i < start[item + 1]; i++) {
        addTerm(terms, space.latent, rows[index[i]], idfs[index[i]] * value[i]);
      }
      return embedDocument(
        space,
        terms,
        addVector(fingerprint.fill(0), fingerprints, fingerprints.places[item]),
        subject,
      );
    }),
  );
}
