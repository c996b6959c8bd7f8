import { mix } from '../../arrays/hash.ts';
import type { Dictionary } from '../../arrays/strings.ts';
import { TopK } from '../../ranking/top-k.ts';
import type { Weighting } from './weighting.ts';

/** Says that the profile's tag `from` suggests a tag of the target, with a strength of at most 1. */
export type Suggest = (tag: number, from: number, strength: number) => void;

export interface Suggestion {
  tag: number;
  from: number;
  strength: number;
}

/** Gathers suggestions for tags that a profile lacks. Of equally strong ones, that of the heavier tag counts. */
export class Suggestions {
  readonly #best = new Map<number, Suggestion>();
  readonly #profile: ReadonlySet<number>;
  readonly #weightOf: Weighting;

  constructor(profile: ReadonlySet<number>, weightOf: Weighting) {
    this.#profile = profile;
    this.#weightOf = weightOf;
  }

  readonly add: Suggest = (tag, from, strength) => {
    if (!(strength > 0) || this.#profile.has(tag)) return;
    const held = this.#best.get(tag);
    if (!held || (strength - held.strength || this.#weightOf(from) - this.#weightOf(held.from)) > 0) {
      this.#best.set(tag, { tag, from, strength });
    }
  };

  /** χ@k of section 2.2. Ties go by a hash of the tag. */
  strongest(k: number, { hashes }: Dictionary): Suggestion[] {
    const top = new TopK(k);
    for (const { tag, strength } of this.#best.values()) top.offer(tag, strength, mix(k, hashes[tag]));
    return top.ranked().map(({ item }) => this.#best.get(item)!);
  }
}
