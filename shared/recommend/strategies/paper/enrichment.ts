import { TopK } from '../../../core/top-k.ts';

/** The profile's tag `from` suggests a tag of the target, with a strength of at most 1. */
export interface Suggestion {
  tag: number;
  from: number;
  strength: number;
}

/** χ@k of section 2.2: the k strongest suggestions for tags that a profile lacks. The higher `breakTie` wins a tie. */
export class Suggestions {
  readonly #k: number;
  readonly #profile: ReadonlySet<number>;
  readonly #breakTie: (tag: number) => number;
  readonly #best = new Map<number, Suggestion>();
  /** Each tag's first strength, which later ones can only raise. */
  readonly #firsts: TopK;

  constructor(k: number, profile: ReadonlySet<number>, breakTie: (tag: number) => number) {
    this.#k = k;
    this.#profile = profile;
    this.#breakTie = breakTie;
    this.#firsts = new TopK(k);
  }

  /** A weaker suggestion cannot be among the strongest. */
  get floor(): number {
    return this.#firsts.floor;
  }

  add(tag: number, from: number, strength: number): void {
    if (strength === 0 || strength < this.floor || this.#profile.has(tag)) return;
    const known = this.#best.get(tag);
    if (!known) this.#firsts.offer(tag, strength);
    if (!known || (strength - known.strength || this.#breakTie(from) - this.#breakTie(known.from)) > 0) {
      this.#best.set(tag, { tag, from, strength });
    }
  }

  strongest(): Suggestion[] {
    const top = new TopK(this.#k);
    for (const { tag, strength } of this.#best.values()) top.offer(tag, strength, this.#breakTie(tag));
    return top.ranked().map(({ item }) => this.#best.get(item)!);
  }
}
