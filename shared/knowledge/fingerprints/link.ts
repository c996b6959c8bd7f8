import { normaliseTag } from '../../core/tag.ts';
import type { Knowledge } from '../knowledge.ts';
import { CAPITAL, EITHER } from '../passage.ts';
import type { Phrases } from '../phrases.ts';
import { LinkContext, type Relatedness } from './context.ts';
import { type Spot, type Spots, spotTag, spotText } from './spot.ts';

// After Milne and Witten (2008): choose each phrase's sense by its commonness and its relatedness to the context, and
// then judge whether an editor would link it.

/** The input of entity linking. Tags may come with their counts. */
export interface TaggedText {
  text?: string;
  tags?: readonly string[] | ReadonlyMap<string, number>;
}

/** A tag that a list repeats counts once. */
export function countTags({ tags = [] }: TaggedText): ReadonlyMap<string, number> {
  return 'get' in tags ? tags : new Map(new Map(tags.map((tag) => [normaliseTag(tag), [tag, 1] as const])).values());
}

export interface EntityLink {
  spot: Spot;
  article: number;
  /** The probability that an editor would link the phrase to this article. */
  confidence: number;
}

interface Candidate {
  article: number;
  commonness: number;
  /** Its weight in the context that disambiguates the other phrases. */
  weight: number;
}

/** The break-even point of precision and recall. */
const LINK_CONFIDENCE = 0.39;
/** A link with less confidence is ignored. */
export const MIN_CONFIDENCE = 0.01;

/** A sense with a lower prior probability is left out of the context. */
const MIN_CONTEXT_WEIGHT = 0.1;

const contexts = new WeakMap<Knowledge, LinkContext>();

/** One link for each phrase, whatever its confidence. The text and the tags are each other's context. */
export function linkEntities(knowledge: Knowledge, subject: TaggedText): EntityLink[] {
  const { phrases } = knowledge;
  const spots: Spots = new Map();
  if (subject.text) spotText(phrases, subject.text, spots);
  for (const [tag, count] of countTags(subject)) spotTag(phrases, tag, count, spots);

  if (!contexts.has(knowledge)) contexts.set(knowledge, new LinkContext(knowledge));
  const context = contexts.get(knowledge)!;
  context.clear();
  const spotted = Array.from(spots.values(), (spot) => ({ spot, candidates: listCandidates(phrases, spot) }));
  for (const { candidates } of spotted) {
    for (const { article, weight } of candidates) context.add(article, weight);
  }
  return spotted.map(({ spot, candidates }) => disambiguate(context, spot, candidates));
}

/** The links that an editor would make, the first for each article. A text without any still gives its likeliest. */
export function selectConfidentLinks(links: readonly EntityLink[]): EntityLink[] {
  const best = links.reduce((most, { confidence }) => Math.max(most, confidence), 0);
  const threshold = Math.max(MIN_CONFIDENCE, Math.min(LINK_CONFIDENCE, best / 2));
  const confident = links.filter(({ confidence }) => confidence >= threshold);
  return Array.from(Map.groupBy(confident, ({ article }) => article).values(), ([first]) => first);
}

/** A phrase's senses, with their commonness given its casing: `Apple` is not often the fruit. */
function listCandidates({ senses, capitals }: Phrases, { phrase, casing, probability }: Spot): Candidate[] {
  const candidates: Candidate[] = [];
  let total = 0.5;
  for (let i = senses.start[phrase]; i < senses.start[phrase + 1]; i++) {
    const fit = casing === EITHER ? 0.5 : casing === CAPITAL ? capitals[i] : 1 - capitals[i];
    candidates.push({ article: senses.index[i], commonness: senses.value[i] * fit, weight: 0 });
    total += senses.value[i] * (fit - 0.5);
  }
  for (const candidate of candidates) {
    candidate.commonness /= total;
    if (probability * candidate.commonness >= MIN_CONTEXT_WEIGHT) candidate.weight = probability * candidate.commonness;
  }
  return candidates;
}

function disambiguate(context: LinkContext, spot: Spot, candidates: Candidate[]): EntityLink {
  if (candidates.length === 1) {
    const [{ article, commonness, weight }] = candidates;
    return {
      spot,
      article,
      confidence: computeConfidence(spot, commonness, context.computeRelatedness(article, weight)),
    };
  }
  // A phrase's senses are not each other's context.
  for (const { article, weight } of candidates) context.add(article, -weight);
  const scored = candidates.map(({ article, commonness }) => {
    const related = context.computeRelatedness(article, 0);
    return {
      article,
      related,
      score: commonness * Math.exp(related.links + 4 * related.neighbours + 3 * related.topics),
    };
  });
  for (const { article, weight } of candidates) context.add(article, weight);

  const { article, related, score } = scored.reduce((best, other) => (other.score > best.score ? other : best));
  const known = candidates.reduce((sum, { commonness }) => sum + commonness, 0);
  const total = scored.reduce((sum, other) => sum + other.score, 0);
  return { spot, article, confidence: computeConfidence(spot, (known * score) / total, related) };
}

/** A logistic regression, fitted to a tenth of the Simple English Wikipedia that is apart from the test set. */
function computeConfidence(spot: Spot, certainty: number, { links, neighbours, topics }: Relatedness): number {
  const probability = Math.min(spot.probability, 0.99);
  const logOdds =
    -0.04 +
    0.64 * Math.log(probability / (1 - probability)) +
    1.3 * Math.log(certainty) +
    0.63 * links +
    5.9 * neighbours +
    0.88 * topics -
    0.26 * Math.log1p(spot.position) +
    (spot.length > 1 ? 0.5 : 0) +
    (spot.casing === CAPITAL ? 0.42 : 0) -
    (spot.isFragment ? 1.2 : 0);
  return 1 / (1 + Math.exp(-logOdds));
}
