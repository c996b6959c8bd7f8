import { Accumulator, type Sparse } from '../../arrays/sparse.ts';
import type { Vector } from '../../ranking/cosine.ts';
import { TopK } from '../../ranking/top-k.ts';
import type { Reason, Strategy } from '../strategy.ts';
import { type Clustered, forEachNear } from './clusters.ts';
import { interestsOf } from './documents.ts';
import { fingerprintFor, fingerprintsPart, topicReasons } from './fingerprint.ts';
import { type Keyword, keywordsOf, termReasons, textOptions, vectorIn } from './keywords.ts';
import { addTerm, type LatentSpace } from './latent.ts';
import { type Outlet, outletsOf, placeOf } from './segments.ts';
import { freshSubjects, subjectOf, subjectsPart } from './subjects.ts';
import { freshTermIndex, termIndexPart } from './term-index.ts';
import { addVector, dot, scaleTo, vectorAt } from './vectors.ts';

/** All that `content`, `text` and `fingerprint` read besides the model's names. */
export const CONTENT_PARTS = [termIndexPart, fingerprintsPart, subjectsPart];

const KEYWORDS = textOptions.parse({});
/** The subjects of this many best matches are added to the query's, with this weight. */
const [FEEDBACK_SIZE, FEEDBACK_WEIGHT] = [20, 0.5];
/** So many of the best matches are scored, wherever their subjects lie. */
const MATCHES = 500;
/** Unrelated subjects reach this cosine by chance, so only what lies above it counts. */
const CHANCE = 0.15;

/**
 * What a match adds to the cosine of the subjects. `match` is the share of the query's weight that a resource has:
 * about 0.45 for each term once. Stray words add little, and having the rare words outweighs any subject.
 */
const bonusOf = (match: number): number => 0.1 * match + 20 * match * match * match;
const MAX_SCORE = 1 + bonusOf(1);

const SIMILAR: Reason = { kind: 'topic', text: 'is on a similar subject' };

/** Blends terms, fingerprints and the catalogue's own latent topics. Scores are at most 1. */
export const content: Strategy = async (model, query, shortlist) => {
  const interests = await interestsOf(model, query);
  if (!interests.length) return () => [];
  const [knowledge, index, { space, subjects }] = await Promise.all([
    model.knowledge(),
    model.part(termIndexPart, query.system),
    model.part(subjectsPart, query.system),
  ]);
  const indexes = [index, freshTermIndex(query.fresh, index)];
  const segments = [subjects, freshSubjects(query.fresh, space, index, knowledge)];

  const all = keywordsOf(interests, indexes, { ...KEYWORDS, maxQueryTerms: Infinity });
  const keywords = sharesOf(all.slice(0, KEYWORDS.maxQueryTerms));
  const matches = indexes.map(({ postings }, i) => matchesIn(postings, vectorIn(keywords, i)));
  const asked = subjectOf(space, latentOf(space.latent, all), fingerprintFor(knowledge, interests));
  const wanted = withFeedback(asked, subjects, matches[0]);
  outletsOf(shortlist, query.fresh).forEach((outlet, i) => offerBlend(segments[i], wanted, matches[i], outlet));

  return (entry) => {
    const [segment, item] = placeOf(entry, query.fresh);
    const subject = vectorAt(segments[segment], item);
    const split = space.latent.mean.length;
    const shared = termReasons(keywords, indexes, segment, item);
    const reasons = [
      ...(shared.length ? shared : latentReasons(space.latent, all, subject)),
      ...topicReasons(knowledge.topics, asked.subarray(split), subject.subarray(split)),
    ];
    return reasons.length ? reasons : [SIMILAR];
  };
};

/** Weights that sum to 1 and count rarity twice. */
function sharesOf(keywords: Keyword[]): Keyword[] {
  const total = keywords.reduce((sum, { weight, idf }) => sum + weight * idf, 0);
  return keywords.map((keyword) => ({ ...keyword, weight: (keyword.weight * keyword.idf) / total }));
}

function latentOf(space: LatentSpace, keywords: Keyword[]): Float64Array {
  const sum = new Float64Array(space.mean.length);
  for (const { rows, weight } of keywords) addTerm(sum, space, rows[0], weight);
  return sum;
}

const accumulators = new WeakMap<Sparse, Accumulator>();

/** Each item's product with the query. It lasts until the next call for the same postings. */
function matchesIn(postings: Sparse, query: Vector): Accumulator {
  const matches = accumulators.get(postings) ?? new Accumulator(postings.columns);
  accumulators.set(postings, matches);
  matches.clear();
  for (let i = 0; i < query.index.length; i++) matches.addRow(postings, query.index[i], query.value[i]);
  return matches;
}

function bestOf({ touched, sums }: Accumulator, size: number, admits = (_item: number) => true): number[] {
  const best = new TopK(size);
  for (let i = 0; i < touched.length; i++) {
    const item = touched[i];
    if (sums[item] >= best.floor && admits(item)) best.offer(item, sums[item]);
  }
  return best.ranked().map(({ item }) => item);
}

/** Rocchio's feedback: a title says little, and the resources that share its words say more. */
function withFeedback(asked: Float64Array, subjects: Clustered, matches: Accumulator): Float64Array {
  const sum = new Float64Array(asked.length);
  for (const item of bestOf(matches, FEEDBACK_SIZE)) addVector(sum, subjects, item, matches.sums[item] ** 2);
  return scaleTo(
    1,
    scaleTo(FEEDBACK_WEIGHT, sum).map((value, d) => value + asked[d]),
  );
}

function offerBlend(subjects: Clustered, wanted: Float64Array, matches: Accumulator, outlet: Outlet): void {
  const offer = (item: number): void =>
    outlet.offer(item, (Math.max(dot(wanted, subjects, item) - CHANCE, 0) + bonusOf(matches.sums[item])) / MAX_SCORE);
  const best = new Set(bestOf(matches, MATCHES, outlet.admits));
  best.forEach(offer);
  forEachNear(subjects, wanted, outlet, (item) => {
    if (!matches.sums[item] || !best.has(item)) offer(item);
  });
}

/** The keyword whose latent topics agree most with a resource's. */
function latentReasons(space: LatentSpace, keywords: Keyword[], subject: Float64Array): Reason[] {
  const products = keywords.map(({ rows: [row], weight }) =>
    space.places[row] >= 0 ? weight * dot(subject, space.terms, space.places[row]) : 0,
  );
  const word = keywords[products.indexOf(products.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE))]?.word;
  return word ? [{ kind: 'term', text: `is on a subject close to ${word}`, subject: word }] : [];
}
