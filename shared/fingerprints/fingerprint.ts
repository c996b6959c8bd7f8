import { aggregate, type Profile } from '../folksonomy/personomy.ts';
import type { Resource } from '../folksonomy/resource.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';
import { addArticle } from '../knowledge/walk.ts';
import { linkText } from './link.ts';
import { viewOf, type ViewOptions } from './view.ts';

/** Weights that sum to 1, in the order of `viewOf(knowledge, options).topics`. */
export type Fingerprint = Float32Array;

/** What a fingerprint is taken of. Tags may come with their counts. */
export interface Subject {
  text?: string;
  tags?: readonly string[] | ReadonlyMap<string, number>;
}

/** How much each article counts for in a subject. */
export type Entities = Map<number, number>;

export function entitiesOf(knowledge: Knowledge, { text = '', tags = [] }: Subject): Entities {
  const names = Array.isArray(tags) ? tags : [...tags.keys()];
  const links = [...linkText(knowledge, text), ...linkText(knowledge, names.join(' | '), true)];
  return new Map(links.map(({ article, confidence }) => [article, confidence]));
}

/** Equation 1 of Kawase et al., scaled to sum to 1. There is none when no entity has a topic. */
export function fingerprintOfEntities(
  knowledge: Knowledge,
  entities: Entities,
  options?: ViewOptions,
): Fingerprint | undefined {
  const { topics, reach } = viewOf(knowledge, options);
  const sums = new Float64Array(topics.length);
  for (const [article, times] of entities) addArticle(sums, knowledge.graph, reach, article, times);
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

/** `tags` are the catalogue's, or those and the crowd's with their counts. */
export function resourceSubject({
  title = '',
  text = '',
  tags,
}: Pick<Resource, 'title' | 'text'> & Pick<Subject, 'tags'>): Subject {
  return { text: `${title}\n\n${text}`, tags };
}

/** A fingerprint as answers show it. */
export function namedTopics(
  topics: readonly string[],
  fingerprint: ArrayLike<number> | undefined,
): Record<string, number> | null {
  return fingerprint ? Object.fromEntries(topics.map((topic, i) => [topic, fingerprint[i]])) : null;
}
