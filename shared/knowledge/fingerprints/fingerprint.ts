import type { SparseMatrix } from '../../core/sparse-matrix.ts';
import { type Dictionary, find } from '../../core/strings.ts';
import { aggregate, type Profile } from '../../domain/personomy.ts';
import { normaliseTag } from '../../core/tag.ts';
import type { Knowledge } from '../knowledge.ts';
import { countTags, MIN_CONFIDENCE, type EntityLink, linkEntities, type TaggedText } from './link.ts';
import { openView, type ViewOptions } from './view.ts';

/** Weights that sum to 1, in the order of `openView(knowledge, options).topics`. */
export type Fingerprint = Float32Array;

/** Each article's weight in a text or a set of tags. */
export type Entities = Map<number, number>;

/** The tags of an app that a knowledge base lacks, and the entities that stand in for each. */
export interface Borrowed {
  /** The id of that knowledge base. */
  knowledge: string;
  tags: Dictionary;
  /** Tag by article. */
  entities: SparseMatrix;
}

/** A mention counts in full from this confidence, and in proportion below it. */
const FULL_CONFIDENCE = 0.25;

export function findEntities(knowledge: Knowledge, subject: TaggedText, borrowed?: Borrowed): Entities {
  return weighLinks(linkEntities(knowledge, subject), borrowed && findBorrowedEntities(knowledge, subject, borrowed));
}

/** The entities that a subject's unknown tags stand for. There are none if `borrowed` is of another knowledge base. */
export function findBorrowedEntities(knowledge: Knowledge, subject: TaggedText, borrowed: Borrowed): Entities {
  const entities: Entities = new Map();
  const { start, index, value } = borrowed.entities;
  for (const [tag, count] of borrowed.knowledge === knowledge.id ? countTags(subject) : []) {
    const row = find(borrowed.tags, normaliseTag(tag));
    if (row < 0) continue;
    for (let i = start[row]; i < start[row + 1]; i++)
      entities.set(index[i], (entities.get(index[i]) ?? 0) + count * value[i]);
  }
  return entities;
}

/** Adds each link's article to `entities`, weighted by its mentions and its confidence. */
export function weighLinks(links: readonly EntityLink[], entities: Entities = new Map()): Entities {
  for (const { article, confidence, spot } of links) {
    if (confidence < MIN_CONFIDENCE) continue;
    entities.set(article, (entities.get(article) ?? 0) + spot.count * Math.min(1, confidence / FULL_CONFIDENCE));
  }
  return entities;
}

/** Equation 1 of Kawase et al. */
export function sumTopics(knowledge: Knowledge, entities: Entities, options?: ViewOptions): Float64Array {
  const view = openView(knowledge, options);
  const sums = new Float64Array(view.topics.length);
  entities.forEach((times, article) => {
    const { weights } = view.getTopicVector(article);
    for (let topic = 0; topic < sums.length; topic++) sums[topic] += times * weights[topic];
  });
  return sums;
}

/** Equation 1, scaled to sum to 1. There is none when no entity has a topic. */
export function fingerprintEntities(
  knowledge: Knowledge,
  entities: Entities,
  options?: ViewOptions,
): Fingerprint | undefined {
  const sums = sumTopics(knowledge, entities, options);
  const total = sums.reduce((sum, weight) => sum + weight, 0);
  return total ? new Float32Array(sums.map((weight) => weight / total)) : undefined;
}

export function computeFingerprint(
  knowledge: Knowledge,
  subject: TaggedText,
  options?: ViewOptions & { borrowed?: Borrowed },
): Fingerprint | undefined {
  return fingerprintEntities(knowledge, findEntities(knowledge, subject, options?.borrowed), options);
}

/** A person's tags and posts in all their systems. */
export function toTaggedText(profile: Profile): TaggedText {
  const personomies = [...profile.keys()].sort().map((system) => profile.get(system)!);
  return {
    text: personomies.map(({ text }) => text).join('\n\n'),
    tags: aggregate(personomies.map(({ tags }) => tags)),
  };
}

/** A fingerprint as the API returns it: weights by topic name. */
export function nameTopics(
  topics: readonly string[],
  fingerprint: ArrayLike<number> | undefined,
): Record<string, number> | null {
  return fingerprint ? Object.fromEntries(topics.map((topic, i) => [topic, fingerprint[i]])) : null;
}
