import { environment } from '../../store/environment.ts';
import type { App } from '../../store/app.ts';
import type { AppRecord } from '../../store/apps.ts';
import { addCalls } from '../../store/rates.ts';
import type { Store } from '../../store/store.ts';

/** Calls that an instance admits before it tells the others, at most. It bounds both the overshoot and the cost. */
const SLICE = 10;

/** A fifth of the calls a second that the whole deployment takes, which leaves room for other apps and the workers. */
export function defaultRate(): number {
  return Math.ceil(Number(environment('CALLS_PER_SECOND')) / 5);
}

export function allowedRate({ rate }: AppRecord): number {
  return rate ?? defaultRate();
}

interface Count {
  /** By all instances, when this one last reported. */
  reported: number;
  unreported: number;
}

/** A fixed-window limiter. It counts each app's calls in the current second, across instances, without a round trip before a call. */
export class RateLimiter {
  readonly #store: Store;
  readonly #counts = new Map<string, Count>();
  #second = 0;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Counts the call, unless the app has used up this second. */
  admit(app: AppRecord): boolean {
    const count = this.#currentCount(app);
    if (count.reported + count.unreported >= allowedRate(app)) return false;
    count.unreported++;
    return true;
  }

  /** Adds this instance's calls to the shared count when there are enough of them. It runs beside the call. */
  async report(app: AppRecord): Promise<void> {
    const count = this.#currentCount(app);
    const calls = count.unreported;
    if (calls < Math.min(SLICE, allowedRate(app) / SLICE)) return;
    count.reported += calls;
    count.unreported = 0;
    const shared = await addCalls(this.#store, app, this.#second, calls);
    count.reported = Math.max(count.reported, shared);
  }

  #currentCount({ id }: App): Count {
    const second = Math.floor(Date.now() / 1000);
    if (second !== this.#second) this.#counts.clear();
    this.#second = second;
    if (!this.#counts.has(id)) this.#counts.set(id, { reported: 0, unreported: 0 });
    return this.#counts.get(id)!;
  }
}
