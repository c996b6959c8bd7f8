import { compareText } from '../core/compare.ts';
import { hashText } from '../core/hash.ts';
import type { Activity } from './activity.ts';

/** What one person did in one system, counted. */
export interface Personomy {
  /** On how many resources each tag was used. A stated interest counts as one. */
  tags: Map<string, number>;
  /** The resources that the person tagged. */
  tagged: string[];
  /** The resources that the person interacted with and did not tag. */
  untagged: string[];
  /** The resources that the person saw and did not like, tagged or not. They are in neither list above. */
  disliked: string[];
  /** The person's titles and post texts, the latest first, cut at `MAX_TEXT`. */
  text: string;
}

/** A person's personomies by system. */
export type Profile = Map<string, Personomy>;

const MAX_TEXT = 20_000;

export const EMPTY_PERSONOMY: Personomy = { tags: new Map(), tagged: [], untagged: [], disliked: [], text: '' };

export function buildProfile(activity: readonly Activity[]): Profile {
  const held = activity.filter(({ verb }) => verb !== 'remove');
  const bySystem = Map.groupBy(held, ({ system }) => system);
  return sortProfile(new Map([...bySystem].map(([system, facts]) => [system, buildPersonomy(facts)])));
}

/**
 * Puts a profile in an order that depends on its content alone, so that the order of arrival cannot change a list.
 * Resources go by a hash of their ids, which makes any prefix a uniform sample.
 */
export function sortProfile(profile: Profile): Profile {
  const sortPersonomy = ({ tags, tagged, untagged, disliked, text }: Personomy): Personomy => ({
    tags: sortByKey(tags),
    tagged: sortByHash(tagged),
    untagged: sortByHash(untagged),
    disliked: sortByHash(disliked),
    text,
  });
  return sortByKey(new Map([...profile].map(([system, personomy]) => [system, sortPersonomy(personomy)])));
}

function sortByKey<T>(map: ReadonlyMap<string, T>): Map<string, T> {
  return new Map([...map].sort(([a], [b]) => compareText(a, b)));
}

function sortByHash(ids: readonly string[]): string[] {
  const hashes = ids.map(hashText);
  return [...ids.keys()].sort((a, b) => hashes[a] - hashes[b] || compareText(ids[a], ids[b])).map((i) => ids[i]);
}

function buildPersonomy(facts: readonly Activity[]): Personomy {
  const tags = new Map<string, number>();
  const [tagged, touched, disliked] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const { resource, tag, verb } of facts) {
    if (tag) tags.set(tag, (tags.get(tag) ?? 0) + 1);
    if (resource) (tag ? tagged : verb === 'dislike' ? disliked : touched).add(resource);
  }
  return {
    tags,
    tagged: [...tagged.difference(disliked)],
    untagged: [...touched.difference(tagged)],
    disliked: [...disliked],
    text: joinTexts(facts),
  };
}

/** The titles and post texts in a person's activity, as `Personomy.text` has them. */
export function joinTexts(facts: readonly Activity[]): string {
  const written = facts.flatMap(({ text, time, verb }) => (text && verb === 'add' ? [{ text, time }] : []));
  written.sort((a, b) => b.time - a.time || (a.text < b.text ? -1 : 1));
  return [...new Set(written.map(({ text }) => text))].join('\n').slice(0, MAX_TEXT).toWellFormed();
}

/** The resources that the person liked: tagged or not. */
export function listLiked({ tagged, untagged }: Personomy): string[] {
  return tagged.concat(untagged);
}

/** Equation 4 of Abel et al.: the entropy of a tag-based profile, in bits. */
export function computeEntropy(counts: Iterable<number>): number {
  const list = [...counts];
  const total = list.reduce((sum, count) => sum + count, 0);
  return list.reduce((bits, count) => bits + (count / total) * Math.log2(total / count), 0);
}

/** Several profiles' tags as one, with their counts added. */
export function aggregate(profiles: Iterable<ReadonlyMap<string, number>>): Map<string, number> {
  const sum = new Map<string, number>();
  for (const tags of profiles) for (const [tag, count] of tags) sum.set(tag, (sum.get(tag) ?? 0) + count);
  return sum;
}
