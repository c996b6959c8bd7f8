import type { Scored } from '../../core/top-k.ts';
import type { Reason, Strategy } from '../query/strategy.ts';
import { type Clustered, forEachNear } from './clusters.ts';
import { fingerprintInterests, fingerprintsArtifact, loadQueryLinker } from './fingerprint.ts';
import { collectInterests } from './interests.ts';
import { type Keyword, selectKeywords, textOptions } from './keywords.ts';
import { addTerm, type LatentSpace } from './latent.ts';
import { bestMatches, bonusFor, normaliseKeywords } from './matches.ts';
import { latentReasons, topicReasons } from './reasons.ts';
import { prepareSearches } from './search.ts';
import { splitBySegment, locateItem } from './segments.ts';
import { freshSubjects, embedDocument, subjectsArtifact } from './subjects.ts';
import { freshTermIndex, termIndexArtifact } from './term-index.ts';
import { addVector, dot, scaleTo, vectorAt } from '../../core/dense-vectors.ts';

/** All that `content`, `text` and `fingerprint` read besides the model's names. */
export const CONTENT_ARTIFACTS = [termIndexArtifact, fingerprintsArtifact, subjectsArtifact];

const KEYWORDS = textOptions.parse({});
/** The subjects of the best matches are added to the query's with this weight. */
const FEEDBACK_WEIGHT = 0.5;
/** So many of the best matches earn a bonus, wherever their subjects lie. */
const MATCHES = 500;
/** Unrelated subjects reach this cosine by chance, so only what lies above it counts. */
const CHANCE = 0.15;
/** A topic is a reason when it adds this much to the cosine. */
const TELLING = 0.03;

const SIMILAR: Reason = { kind: 'topic', text: 'is on a similar subject' };

/**
 * Blends terms, fingerprints and the catalogue's own latent topics. A resource scores the cosine of its subject with the
 * query's, and a bonus for the keywords that it has.
 */
export const content: Strategy = async (model, query, shortlist) => {
  const interests = await collectInterests(model, query);
  if (!interests.length) return () => [];
  const [linker, index, { space, subjects }] = await Promise.all([
    loadQueryLinker(model, query, interests),
    model.artifact(termIndexArtifact, query.system),
    model.artifact(subjectsArtifact, query.system),
  ]);
  const indexes = [index, freshTermIndex(query.fresh, index)];
  const segments = [subjects, freshSubjects(query.fresh, space, index, linker)];

  const all = selectKeywords(interests, indexes, { ...KEYWORDS, maxQueryTerms: Infinity });
  const keywords = normaliseKeywords(all.slice(0, KEYWORDS.maxQueryTerms));
  const searches = prepareSearches(keywords, indexes);
  const outlets = splitBySegment(shortlist, query.fresh);
  const matches = outlets.map((outlet, i) => bestMatches(searches[i], outlet, Math.max(MATCHES, shortlist.size)));
  const asked = embedDocument(space, projectKeywords(space.latent, all), fingerprintInterests(linker, interests));
  const wanted = withFeedback(asked, subjects, matches[0].feedback);
  const bonusOf = bonusFor(keywords);
  outlets.forEach((outlet, i) => {
    const [{ admitted }, segment] = [matches[i], segments[i]];
    admitted.forEach((match, item) =>
      outlet.offer(item, Math.max(dot(wanted, segment, segment.places[item]) - CHANCE, 0) + bonusOf(match)),
    );
    forEachNear(segment, wanted, outlet, (item, cosine) => {
      if (cosine - CHANCE >= outlet.floor && !admitted.has(item)) outlet.offer(item, cosine - CHANCE);
    });
  });

  return (entry) => {
    const [segment, item] = locateItem(entry, query.fresh);
    const subject = vectorAt(segments[segment], segments[segment].places[item]);
    const split = space.latent.mean.length;
    const shared = matches[segment].admitted.has(item) ? searches[segment].reasonsFor(item) : [];
    const reasons = [
      ...(shared.length ? shared : latentReasons(space.latent, all, subject)),
      ...topicReasons(linker.knowledge.topics, asked.subarray(split), subject.subarray(split), TELLING),
    ];
    return reasons.length ? reasons : [SIMILAR];
  };
};

function projectKeywords(space: LatentSpace, keywords: Keyword[]): Float64Array {
  const sum = new Float64Array(space.mean.length);
  for (const { rows, weight } of keywords) addTerm(sum, space, rows[0], weight);
  return sum;
}

/** Rocchio's feedback: a title says little, and the resources that share its words say more. */
function withFeedback(asked: Float64Array, subjects: Clustered, matches: Scored[]): Float64Array {
  const sum = new Float64Array(asked.length);
  for (const { item, score } of matches) addVector(sum, subjects, subjects.places[item], score ** 2);
  const moved = scaleTo(FEEDBACK_WEIGHT, sum).map((value, d) => value + asked[d]);
  return scaleTo(1, moved);
}
