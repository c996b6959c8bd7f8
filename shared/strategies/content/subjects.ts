import { transpose } from '../../arrays/sparse.ts';
import { find, listOf } from '../../arrays/strings.ts';
import { folksonomyOf } from '../../folksonomy/corpus.ts';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Part } from '../../model/model.ts';
import { cluster, type Clustered } from './clusters.ts';
import { fingerprintsPart, freshFingerprints } from './fingerprint.ts';
import { addTerm, fitSpace, type LatentSpace, NO_SPACE } from './latent.ts';
import { fromFresh } from './segments.ts';
import { freshTermIndex, idfAt, type TermIndex, termIndexPart } from './term-index.ts';
import { addVector, centre, countOf, meanOf, type Vectors, vectorsOf } from './vectors.ts';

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
    const index = await source.part(termIndexPart, system);
    const fingerprints = await source.part(fingerprintsPart, system);
    const latent = titles.bytes.length + texts.bytes.length ? fitSpace(index) : NO_SPACE;
    const space = { latent, meanFingerprint: meanOf(fingerprints) };
    return { space, subjects: subjectsOf(space, index, index, fingerprints) };
  },
};

export const freshSubjects = fromFresh((fresh, space: SubjectSpace, fitted: TermIndex, knowledge: Knowledge) =>
  subjectsOf(space, fitted, freshTermIndex(fresh, fitted), freshFingerprints(fresh, knowledge)),
);

/** Joins a sum of terms' vectors and a fingerprint, changing both. The result's length is at most 1. */
export function subjectOf(space: SubjectSpace, terms: Float64Array, fingerprint: Float64Array): Float64Array {
  const subject = new Float64Array(terms.length + fingerprint.length);
  subject.set(centre(terms, space.latent.mean, Math.sqrt(1 - FINGERPRINT_SHARE)));
  subject.set(centre(fingerprint, space.meanFingerprint, Math.sqrt(FINGERPRINT_SHARE)), terms.length);
  return subject;
}

/** The subjects of the documents in `index`, in a space that was fitted on `fitted`. */
function subjectsOf(space: SubjectSpace, fitted: TermIndex, index: TermIndex, fingerprints: Vectors): Clustered {
  const terms = new Float64Array(space.latent.mean.length);
  const fingerprint = new Float64Array(fingerprints.dimensions);
  const documents = terms.length ? transpose(index.postings) : undefined;
  const rows = documents ? listOf(index.terms).map((term) => find(fitted.terms, term)) : [];
  const idfs = rows.map((row) => (row < 0 ? 0 : idfAt(fitted, row)));
  return cluster(
    vectorsOf(countOf(fingerprints), terms.length + fingerprint.length, (item) => {
      terms.fill(0);
      if (documents) {
        const { start, index: term, value } = documents;
        for (let i = start[item]; i < start[item + 1]; i++) {
          addTerm(terms, space.latent, rows[term[i]], idfs[term[i]] * value[i]);
        }
      }
      return subjectOf(space, terms, addVector(fingerprint.fill(0), fingerprints, item));
    }),
  );
}
