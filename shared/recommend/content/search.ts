import { addVector, dot, scaleTo, vectorAt } from '../../core/dense-vectors.ts';
import type { Scored } from '../../core/top-k.ts';
import { borrowedArtifact } from '../../model/borrowed.ts';
import type { Artifact, Model } from '../../model/model.ts';
import type { Item, Shortlist } from '../query/shortlist.ts';
import type { Query, Reason } from '../query/strategy.ts';
import { type Clustered, forEachNear } from './clusters.ts';
import { embedDocument, embeddingsArtifact, freshEmbeddings } from './embeddings.ts';
import { fingerprintInterests, fingerprintsArtifact, loadQueryLinker } from './fingerprints.ts';
import { collectInterests } from './interests.ts';
import { prepareSearches } from './keyword-search.ts';
import { type Keyword, selectKeywords, textOptions } from './keywords.ts';
import { addTerm, type LatentSpace } from './latent.ts';
import { createMatchBonus, findBestMatches, normaliseKeywords } from './matches.ts';
import { explainByLatentTerm, explainByTopic } from './reasons.ts';
import { locateItem, splitBySegment } from './segments.ts';
import { freshTermIndex, termIndexArtifact } from './term-index.ts';

/** All that the searches of this folder read, besides the model's names. */
export const CONTENT_ARTIFACTS: Artifact<unknown>[] = [
  borrowedArtifact,
  termIndexArtifact,
  fingerprintsArtifact,
  embeddingsArtifact,
];

/** Scores and explains any resource for a query, whether or not the search found it. */
export interface ContentMatch {
  score: (item: Item) => number;
  explain: (item: Item) => Reason[];
}

const KEYWORDS = textOptions.parse({});
/** The embeddings of the best keyword matches are added to the query's with this weight. */
const FEEDBACK_WEIGHT = 0.5;
/** So many of the best keyword matches are scored, wherever their embeddings lie. */
const MATCHES = 500;
/** Unrelated embeddings reach this cosine by chance, so only what lies above it counts. */
const CHANCE = 0.15;
/** A topic is a reason when it adds this much to the cosine. */
const MIN_TOPIC_GAIN = 0.03;

const SIMILAR: Reason = { kind: 'topic', text: 'is on a similar subject' };
const NO_MATCH: ContentMatch = { score: () => 0, explain: () => [] };

/**
 * Hybrid search, dense and lexical. A resource scores the cosine of its embedding with the query's, plus a bonus for the
 * keywords that it has. The best are offered to the shortlist.
 */
export async function searchContent(model: Model, query: Query, shortlist: Shortlist): Promise<ContentMatch> {
  const interests = await collectInterests(model, query);
  if (!interests.length) return NO_MATCH;
  const [linker, index, { space, subjects: stored }] = await Promise.all([
    loadQueryLinker(model, query, interests),
    model.artifact(termIndexArtifact, query.system),
    model.artifact(embeddingsArtifact, query.system),
  ]);
  const indexes = [index, freshTermIndex(query.fresh, index)];
  const embeddings = [stored, freshEmbeddings(query.fresh, space, index, linker)];

  const all = selectKeywords(interests, indexes, { ...KEYWORDS, maxQueryTerms: Infinity });
  const keywords = normaliseKeywords(all.slice(0, KEYWORDS.maxQueryTerms));
  const searches = prepareSearches(keywords, indexes);
  const collectors = splitBySegment(shortlist, query.fresh);
  const matches = collectors.map((one, i) => findBestMatches(searches[i], one, Math.max(MATCHES, shortlist.size)));
  const asked = embedDocument(space, projectKeywords(space.latent, all), fingerprintInterests(linker, interests));
  const wanted = addFeedback(asked, stored, matches[0].feedback);
  const bonus = createMatchBonus(keywords);
  const score = (segment: number, item: number, match: number): number =>
    Math.max(dot(wanted, embeddings[segment], embeddings[segment].places[item]) - CHANCE, 0) + bonus(match);

  collectors.forEach((collector, segment) => {
    const { admitted } = matches[segment];
    admitted.forEach((match, item) => collector.offer(item, score(segment, item, match)));
    forEachNear(embeddings[segment], wanted, collector, (item, cosine) => {
      if (cosine - CHANCE >= collector.floor && !admitted.has(item)) collector.offer(item, cosine - CHANCE);
    });
  });

  return {
    score(entry) {
      const [segment, item] = locateItem(entry, query.fresh);
      return score(segment, item, searches[segment].score(item));
    },
    explain(entry) {
      const [segment, item] = locateItem(entry, query.fresh);
      const embedding = vectorAt(embeddings[segment], embeddings[segment].places[item]);
      const split = space.latent.mean.length;
      const shared = searches[segment].explain(item);
      const reasons = [
        ...(shared.length ? shared : explainByLatentTerm(space.latent, all, embedding)),
        ...explainByTopic(linker.knowledge.topics, asked.subarray(split), embedding.subarray(split), MIN_TOPIC_GAIN),
      ];
      return reasons.length ? reasons : [SIMILAR];
    },
  };
}

function projectKeywords(space: LatentSpace, keywords: Keyword[]): Float64Array {
  const sum = new Float64Array(space.mean.length);
  for (const { rows, weight } of keywords) addTerm(sum, space, rows[0], weight);
  return sum;
}

/** Rocchio's pseudo-relevance feedback: a title says little, and the resources that share its words say more. */
function addFeedback(asked: Float64Array, embeddings: Clustered, matches: Scored[]): Float64Array {
  const sum = new Float64Array(asked.length);
  for (const { item, score } of matches) addVector(sum, embeddings, embeddings.places[item], score ** 2);
  const moved = scaleTo(FEEDBACK_WEIGHT, sum).map((value, d) => value + asked[d]);
  return scaleTo(1, moved);
}
