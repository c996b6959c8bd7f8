import { TopK } from '../../ranking/top-k.ts';

/** Says that the profile's tag `from` suggests a tag of the target, with a strength of at most 1. */
export type Suggest = (tag: number, from: number, strength: number) => void;

export interface Suggestion {
  tag: number;
  from: number;
  strength: number;
}

/** Gathers suggestions for tags that a profile lacks. Of equally strong ones, the higher `tieOf` a tag wins. */
export class Suggestions {
  readonly #best = new Map<number, Suggestion>();
  readonly #profile: ReadonlySet<number>;
  readonly #tieOf: (tag: number) => number;

  constructor(profile: ReadonlySet<number>, tieOf: (tag: number) => number) {
    this.#profile = profile;
    this.#tieOf = tieOf;
  }

  readonly add: Suggest = (tag, from, strength) => {
    if (!(strength > 0) || this.#profile.has(tag)) return;
    const held = this.#best.get(tag);
    if (!held || (strength - held.strength || this.#tieOf(from) - this.#tieOf(held.from)) > 0) {
      this.#best.set(tag, { tag, from, strength });
    }
  };

  /** χ@k of section 2.2. */
  strongest(k: number): Suggestion[] {
    const top = new TopK(k);
    for (const { tag, strength } of this.#best.values()) top.offer(tag, strength, this.#tieOf(tag));
    return top.ranked().map(({ item }) => this.#best.get(item)!);
  }
}
