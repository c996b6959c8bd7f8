import type { Key } from '../../store/aws/item.ts';
import { spentBefore } from './cap.ts';
import { dayOf } from './period.ts';
import type { Prices, Quantities } from '../../contract/prices.ts';
import { charge, sumCosts } from './statement.ts';
import type { App } from '../../store/app.ts';
import { randomId } from '../../store/id.ts';
import type { Caller } from '../../store/keys.ts';
import { refreshAheadCache } from '../../store/refresh-ahead.ts';
import type { Store } from '../../store/store.ts';
import { advanceTally, readTallies, type StoredTally, tallyKey } from '../../store/usage.ts';

type OwnTally = StoredTally & Key & { calls: number };

/** One instance's running totals, which it alone writes. */
export class Meter {
  readonly #store: Store;
  readonly #prices: Prices;
  readonly #writer = randomId();
  /** Today's, by app and then by key. */
  readonly #tallies = new Map<string, Map<string, OwnTally>>();
  readonly #unsaved = new Set<OwnTally>();
  readonly #othersToday = refreshAheadCache<number>();
  #day = '';

  constructor(store: Store, prices: Prices) {
    this.#store = store;
    this.#prices = prices;
  }

  /** Counts an answered call. If three writes fail, the call stays counted here and goes with the next write. */
  async record({ app, key }: Caller, quantities: Quantities): Promise<void> {
    const tallies = this.#todaysTallies(app);
    if (!tallies.has(key.id)) {
      const empty = { day: this.#day, writer: this.#writer, key: key.id, used: {} };
      tallies.set(key.id, { ...tallyKey(app, empty), ...empty, calls: 0 });
    }
    const tally = tallies.get(key.id)!;
    charge(tally, quantities, this.#prices);
    tally.calls++;
    this.#unsaved.add(tally);
    // The SDK stops retrying when many requests fail, and this instance may never get another call.
    await this.#saveAll()
      .catch(() => this.#saveAll())
      .catch(() => this.#saveAll());
  }

  /** This UTC month, in millionths: all of this instance's calls, and the others' as of two seconds ago at most. */
  async spent(app: App): Promise<number> {
    const own = sumCosts([...this.#todaysTallies(app).values()]);
    const today = this.#day;
    const [earlier, others] = await Promise.all([
      spentBefore(this.#store, app, today),
      this.#othersToday(`${app.id} ${today}`, async () => {
        const tallies = await readTallies(this.#store, app, today, today);
        return sumCosts(tallies.filter(({ writer }) => writer !== this.#writer));
      }),
    ]);
    return Math.floor((earlier + others + own) / 1000);
  }

  async #saveAll(): Promise<void> {
    await Promise.all(Array.from(this.#unsaved, (tally) => this.#save(tally)));
  }

  async #save(tally: OwnTally): Promise<void> {
    const { calls } = tally;
    await advanceTally(this.#store, structuredClone(tally));
    if (tally.calls === calls) this.#unsaved.delete(tally);
  }

  #todaysTallies({ id }: App): Map<string, OwnTally> {
    const today = dayOf(Date.now());
    // A clock that steps back must not start a day's totals again.
    if (today > this.#day) {
      this.#tallies.clear();
      this.#day = today;
    }
    if (!this.#tallies.has(id)) this.#tallies.set(id, new Map());
    return this.#tallies.get(id)!;
  }
}
