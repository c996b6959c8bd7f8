import type { App } from '../../store/app.ts';
import type { AppRecord } from '../../store/apps.ts';
import { addSlowTime } from '../../store/rates.ts';
import { defaultRate, allowedRate } from './rate.ts';
import type { Store } from '../../store/store.ts';

/** Lambda allows ten calls a second for each instance, so the rate limit alone covers this much of every call. */
const CALL_MS = 100;
/** How much unused time an app may save up. At the lowest default rate it pays for the longest call. */
const SAVED_MS = 15_000;
/** An instance tells the others once it has this much to tell. */
const SLICE_MS = 250;

interface Account {
  /** When the app's slow calls will have been paid for, as far as this instance knows. */
  paidAt: number;
  unreported: number;
}

/** A leaky bucket over time spent. It keeps an app's slow calls to one instance, on average, for every ten calls a second of its rate. */
export class SlowCalls {
  readonly #store: Store;
  readonly #accounts = new Map<string, Account>();

  constructor(store: Store) {
    this.#store = store;
  }

  /** Zero if the app may make a call now. */
  secondsToWait({ id }: App): number {
    return Math.max(0, (this.#accounts.get(id)?.paidAt ?? 0) - Date.now()) / 1000;
  }

  /** Counts a call that has ended. A quick one costs no round trip. */
  async count(app: AppRecord, ms: number): Promise<void> {
    if (ms <= CALL_MS) return;
    const instances = (Math.max(allowedRate(app), defaultRate()) * CALL_MS) / 1000;
    const account = this.#accounts.get(app.id) ?? { paidAt: 0, unreported: 0 };
    this.#accounts.set(app.id, account);
    account.unreported += (ms - CALL_MS) / instances;
    if (account.unreported < SLICE_MS) return;
    const owed = Math.round(account.unreported);
    account.unreported = 0;
    const paidAt = await addSlowTime(this.#store, app, Date.now() - SAVED_MS, owed);
    account.paidAt = Math.max(account.paidAt, paidAt);
  }
}
