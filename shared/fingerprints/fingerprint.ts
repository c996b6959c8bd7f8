import { aggregate, type Profile } from '../folksonomy/personomy.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';
import { LEAST_CONFIDENCE, type Link, linksOf, type Subject } from './link.ts';
import { viewOf, type ViewOptions } from './view.ts';

/** Weights that sum to 1, in the order of `viewOf(knowledge, options).topics`. */
export type Fingerprint = Float32Array;

/** How much each article counts for in a subject. */
export type Entities = Map<number, number>;

/** A mention counts in full from this confidence, and in proportion below it. */
const FULL_CONFIDENCE = 0.25;

export function entitiesOf(knowledge: Knowledge, subject: Subject): Entities {
  return entitiesIn(linksOf(knowledge, subject));
}

export function entitiesIn(links: readonly Link[]): Entities {
  const entities: Entities = new Map();
  for (const { article, confidence, spot } of links) {
    if (confidence < LEAST_CONFIDENCE) continue;
    entities.set(article, (entities.get(article) ?? 0) + spot.count * Math.min(1, confidence / FULL_CONFIDENCE));
  }
  return entities;
}

/** Equation 1 of Kawase et al., scaled to sum to 1. There is none when no entity has a topic. */
export function fingerprintOfEntities(
  knowledge: Knowledge,
  entities: Entities,
  options?: ViewOptions,
): Fingerprint | undefined {
  const view = viewOf(knowledge, options);
  const sums = new Float64Array(view.topics.length);
  entities.forEach((times, article) => {
    const { weights } = view.termOf(article);
    for (let topic = 0; topic < sums.length; topic++) sums[topic] += times * weights[topic];
  });
  const total = sums.reduce((sum, weight) => sum + weight, 0);
  return total ? new Float32Array(sums.map((weight) => weight / total)) : undefined;
}

export function fingerprintOf(knowledge: Knowledge, subject: Subject, options?: ViewOptions): Fingerprint | undefined {
  return fingerprintOfEntities(knowledge, entitiesOf(knowledge, subject), options);
}

/** A person's tags and posts in all their systems. */
export function profileSubject(profile: Profile): Subject {
  const personomies = [...profile.keys()].sort().map((system) => profile.get(system)!);
  return {
    text: personomies.map(({ text }) => text).join('\n\n'),
    tags: aggregate(personomies.map(({ tags }) => tags)),
  };
}

/** A fingerprint as answers show it. */
export function namedTopics(
  topics: readonly string[],
  fingerprint: ArrayLike<number> | undefined,
): Record<string, number> | null {
  return fingerprint ? Object.fromEntries(topics.map((topic, i) => [topic, fingerprint[i]])) : null;
}
