import type { Dictionary } from '../../../core/strings.ts';
import type { Model } from '../../../model/model.ts';
import { type RankedItem, Shortlist } from '../../query/shortlist.ts';
import type { Explain, Query, Strategy } from '../../query/strategy.ts';

/** Each opinion ranks this many items more than were asked for, since another may raise them. */
const MARGIN = 100;
const MAX_REASONS = 4;

interface Share {
  entry: RankedItem;
  score: number;
  explain: Explain;
}

/** Sums the scores of several strategies. They are not rescaled, so that a score is the same on any page. */
export class Blend {
  readonly #model: Model;
  readonly #ids: Dictionary;
  readonly #shortlist: Shortlist;
  readonly #shares = new Map<string, Share[]>();

  constructor(model: Model, ids: Dictionary, shortlist: Shortlist) {
    this.#model = model;
    this.#ids = ids;
    this.#shortlist = shortlist;
  }

  /** Whether the opinions so far ran out of items. */
  get isShort(): boolean {
    return this.#shares.size < this.#shortlist.size + MARGIN;
  }

  async add(strategy: Strategy, query: Query, weightOf: (item: number) => number = () => 1): Promise<void> {
    const own = new Shortlist(this.#ids, this.#shortlist.size + MARGIN, 0, this.#shortlist.selection);
    const explain = await strategy(this.#model, query, own);
    for (const entry of own.entries()) {
      const share = { entry, score: weightOf(entry.item) * entry.score, explain };
      this.#shares.set(entry.id, [...(this.#shares.get(entry.id) ?? []), share]);
    }
  }

  /** Offers the sums, less the selection's factor, which the shortlist applies again. */
  offer(): Explain {
    const { selection } = this.#shortlist;
    for (const [id, shares] of this.#shares) {
      const { item } = shares[0].entry;
      const sum = shares.reduce((total, { score }) => total + score, 0);
      if (item < 0) this.#shortlist.offerNew(id, sum / selection.factorOfNew(id));
      else this.#shortlist.offer(item, sum / selection.factor(item));
    }
    return ({ id }) => {
      const shares = this.#shares.get(id)!.toSorted((a, b) => b.score - a.score);
      const reasons = shares.flatMap(({ entry, explain }) => explain(entry));
      // A reason that names a tag tells the most, and a second one about the same subject or about people tells nothing.
      const told = reasons.toSorted((a, b) => Number(b.kind === 'tag') - Number(a.kind === 'tag'));
      const bySubject = Map.groupBy(told, ({ subject, kind }) => subject ?? kind);
      return Array.from(bySubject.values(), ([first]) => first).slice(0, MAX_REASONS);
    };
  }
}
