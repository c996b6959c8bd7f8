import type { Sparse } from '../../arrays/sparse.ts';
import { find, listOf, sizeOf } from '../../arrays/strings.ts';
import { folksonomyOf } from '../../folksonomy/corpus.ts';
import type { Part } from '../../model/model.ts';
import { cluster, type Clustered } from './clusters.ts';
import { freshDocuments } from './documents.ts';
import { fingerprintsOf, fingerprintsPart, type Linker } from './fingerprint.ts';
import { addTerm, fitSpace, type LatentSpace, NO_SPACE } from './latent.ts';
import { fromFresh } from './segments.ts';
import { frequencyAt, freshTermWeights, idfOf, type TermIndex, termIndexPart, termWeightsPart } from './term-index.ts';
import { addVector, centre, COARSE, meanOf, vectorsOf } from './vectors.ts';

/** What a document is about, as one vector: its latent topics, then its fingerprint. */
export interface SubjectSpace {
  latent: LatentSpace;
  meanFingerprint: Float64Array;
}

/** The fingerprint's share in the product of two subjects. */
const FINGERPRINT_SHARE = 0.15;

/** Latent topics are fitted only where there are titles or texts. */
export const subjectsPart: Part<{ space: SubjectSpace; subjects: Clustered }> = {
  name: 'subjects',
  scope: 'target',
  async build(source, system) {
    const { titles, texts } = folksonomyOf(source.corpus, system).catalogue;
    const [index, catalogue] = [await source.part(termIndexPart, system), await source.part(termWeightsPart, system)];
    const fingerprints = await source.part(fingerprintsPart, system);
    const latent = titles.bytes.length + texts.bytes.length ? fitSpace(catalogue) : NO_SPACE;
    const space = { latent, meanFingerprint: meanOf(fingerprints) };
    const rows = Array.from({ length: sizeOf(index.terms) }, (_, row) => row);
    return { space, subjects: subjectsOf(space, index, catalogue.weights, rows, fingerprints) };
  },
};

export const freshSubjects = fromFresh((fresh, space: SubjectSpace, index: TermIndex, linker: Linker) => {
  const { terms, weights } = freshTermWeights(fresh, index);
  const rows = listOf(terms).map((term) => find(index.terms, term));
  return subjectsOf(space, index, weights, rows, fingerprintsOf(freshDocuments(fresh), linker));
});

/** Joins a sum of terms' vectors and a fingerprint in `subject`, changing both. Its length is then at most 1. */
export function subjectOf(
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
function subjectsOf(
  space: SubjectSpace,
  fitted: TermIndex,
  weights: Sparse,
  rows: number[],
  fingerprints: Clustered,
): Clustered {
  const { start, index, value } = weights;
  const terms = new Float64Array(space.latent.mean.length);
  const fingerprint = new Float64Array(fingerprints.dimensions);
  const subject = new Float64Array(terms.length + fingerprint.length);
  const idfs = rows.map((row) => idfOf(frequencyAt(fitted, row), fitted.filled));
  return cluster(
    vectorsOf(COARSE, sizeOf(weights), subject.length, (item) => {
      terms.fill(0);
      for (let i = start[item]; i < start[item + 1]; i++) {
        addTerm(terms, space.latent, rows[index[i]], idfs[index[i]] * value[i]);
      }
      return subjectOf(space, terms, addVector(fingerprint.fill(0), fingerprints, fingerprints.places[item]), subject);
    }),
  );
}
