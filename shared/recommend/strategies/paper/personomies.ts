import { hashText } from '../../../core/hash.ts';
import { type Dictionary, find, sizeOf, stringAt } from '../../../core/strings.ts';
import type { Model } from '../../../model/model.ts';
import type { Query } from '../../query/strategy.ts';
import type { Origin } from './name.ts';

/** Numbers tags as the model does, and those that it lacks from there on. */
export class Vocabulary {
  readonly #known: Dictionary;
  readonly #numbers = new Map<string, number>();
  readonly #newTags: string[] = [];

  constructor(known: Dictionary) {
    this.#known = known;
  }

  toNumber(name: string): number {
    let tag = this.#numbers.get(name);
    if (tag === undefined) {
      tag = find(this.#known, name);
      if (tag < 0) tag = sizeOf(this.#known) + this.#newTags.push(name) - 1;
      this.#numbers.set(name, tag);
    }
    return tag;
  }

  isNew(tag: number): boolean {
    return tag >= sizeOf(this.#known);
  }

  hash(tag: number): number {
    return this.#known.hashes[tag] ?? hashText(this.toName(tag));
  }

  toName(tag: number): string {
    return this.isNew(tag) ? this.#newTags[tag - sizeOf(this.#known)] : stringAt(this.#known, tag);
  }
}

/** One personomy's tags, with the folksonomy that they are weighted and enriched by. */
export interface CountedTags {
  counts: Map<number, number>;
  folksonomy: string;
  /** The tags are not that folksonomy's: they were picked, are a resource's, or come from a system newer than the model. */
  isGuest: boolean;
  /** Where the user used them. */
  system?: string;
  /** Ends the phrase that names one of the tags. */
  phrase: string;
}

/** The query's personomies that an origin stands for. Picked tags and a resource to resemble count as foreign ones. */
export function selectPersonomies(model: Model, query: Query, vocabulary: Vocabulary, whose: Origin): CountedTags[] {
  const { system: target, own, foreign, picked, like } = query;
  const isKnown = (system: string): boolean => model.systems.some(({ name }) => name === system);
  const guest = (tags: Iterable<[string, number]>, system: string, phrase: string): CountedTags => ({
    counts: new Map(Array.from(tags, ([name, count]) => [vocabulary.toNumber(name), count])),
    folksonomy: isKnown(system) ? system : target,
    isGuest: true,
    phrase,
  });
  const member = (tags: Map<string, number>, system: string): CountedTags => ({
    ...guest(tags, system, `which you use in ${system}`),
    isGuest: !isKnown(system),
    system,
  });
  const found = whose === 'own' || whose === 'all' ? [member(own.tags, target)] : [];
  if (whose === 'foreign' || whose === 'all') {
    for (const [system, { tags }] of foreign) found.push(member(tags, system));
    found.push(guest(new Map(picked.map((name) => [name, 1])), target, 'which you picked'));
    if (like) found.push(guest(like.tags, like.system, 'a tag of the resource to resemble'));
  }
  return found.filter(({ counts }) => counts.size > 0);
}
