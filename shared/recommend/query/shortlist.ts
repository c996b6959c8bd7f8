import { hashText, mix } from '../../core/hash.ts';
import { type Dictionary, stringAt } from '../../core/strings.ts';
import { TopK } from '../../core/top-k.ts';

export interface Item {
  id: string;
  /** The position in the model's dictionary, or -1 for an id that the model does not have. */
  item: number;
}

export interface RankedItem extends Item {
  score: number;
}

/** What a request allows and prefers. A factor multiplies a score, and 0 leaves the item out. */
export interface Selection {
  factor: (item: number) => number;
  /** The same for an id that the model does not have. */
  factorOfNew: (id: string) => number;
  /** No factor is above this. */
  maxFactor: number;
  /** When set, every other item has the factor 0. */
  candidates?: readonly number[];
}

export const EVERYTHING: Selection = { factor: () => 1, factorOfNew: () => 1, maxFactor: 1 };

/**
 * Collects a strategy's scores. Selection happens before the cut, scores that are not positive are not ranked, and
 * ties go by a hash of the seed and the id. Each item may be offered once.
 */
export class Shortlist {
  readonly size: number;
  readonly selection: Selection;
  /** A score below this cannot get in, so a strategy need not compute it. */
  floor = 0;
  readonly #ids: Dictionary;
  readonly #seed: number;
  readonly #top: TopK;
  readonly #newIds: string[] = [];

  constructor(ids: Dictionary, size: number, seed: number, selection = EVERYTHING) {
    this.size = size;
    this.selection = selection;
    this.#ids = ids;
    this.#seed = seed;
    this.#top = new TopK(size);
  }

  admits(item: number): boolean {
    return this.selection.factor(item) > 0;
  }

  offer(item: number, score: number): void {
    if (score >= this.floor) this.#keep(item, score * this.selection.factor(item), this.#ids.hashes[item]);
  }

  /** Offers a resource or tag that is newer than the model. */
  offerNew(id: string, score: number): void {
    this.#keep(-this.#newIds.push(id), score * this.selection.factorOfNew(id), hashText(id));
  }

  /** Best first. */
  entries(): RankedItem[] {
    return this.#top
      .ranked()
      .map(({ item, score }) =>
        item < 0 ? { id: this.#newIds[-item - 1], item: -1, score } : { id: stringAt(this.#ids, item), item, score },
      );
  }

  #keep(item: number, score: number, hash: number): void {
    if (!(score > 0)) return;
    // Single precision makes ties of scores that differ only by the order of their additions.
    this.#top.offer(item, Math.fround(score), mix(this.#seed, hash));
    this.floor = (this.#top.floor / this.selection.maxFactor) * (1 - 2 ** -22);
  }
}
