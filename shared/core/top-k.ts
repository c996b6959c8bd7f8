export interface Scored {
  item: number;
  score: number;
}

/** Takes scored items from a search. */
export interface Collector {
  /** A score below this cannot get in, so a search need not offer it. */
  readonly floor: number;
  offer(item: number, score: number): void;
}

/** Keeps the k best of the items offered. Of equal scores the higher `tie` wins. */
export class TopK {
  /** The lowest score kept once there are k, and 0 before. */
  floor = 0;
  readonly #k: number;
  // A binary heap with the worst entry first.
  readonly #items: number[] = [];
  readonly #scores: number[] = [];
  readonly #ties: number[] = [];

  constructor(k: number) {
    this.#k = k;
  }

  offer(item: number, score: number, tie = -item): void {
    let at = this.#items.length;
    if (at < this.#k) {
      for (let parent; at > 0 && !this.#isWorse((parent = (at - 1) >> 1), score, tie); at = parent) {
        this.#move(parent, at);
      }
    } else if (at > 0 && this.#isWorse(0, score, tie)) {
      at = 0;
      for (let child = 1; child < this.#k; at = child, child = 2 * at + 1) {
        if (child + 1 < this.#k && this.#isWorse(child + 1, this.#scores[child], this.#ties[child])) child++;
        if (!this.#isWorse(child, score, tie)) break;
        this.#move(child, at);
      }
    } else return;
    this.#items[at] = item;
    this.#scores[at] = score;
    this.#ties[at] = tie;
    if (this.#items.length === this.#k) this.floor = this.#scores[0];
  }

  /** Best first. */
  ranked(): Scored[] {
    return this.#items
      .map((_, i) => i)
      .sort((a, b) => this.#scores[b] - this.#scores[a] || this.#ties[b] - this.#ties[a])
      .map((i) => ({ item: this.#items[i], score: this.#scores[i] }));
  }

  #isWorse(at: number, score: number, tie: number): boolean {
    return this.#scores[at] < score || (this.#scores[at] === score && this.#ties[at] < tie);
  }

  #move(from: number, to: number): void {
    this.#items[to] = this.#items[from];
    this.#scores[to] = this.#scores[from];
    this.#ties[to] = this.#ties[from];
  }
}
