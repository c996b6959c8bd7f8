import { allows, type Route, getSubject } from '../../shared/contract/route.ts';
import type { Prices, Quantities } from '../../shared/contract/prices.ts';
import { Problem } from '../../shared/core/problem.ts';
import type { AppRecord } from '../../shared/store/apps.ts';
import { type Caller, findCaller, isLive } from '../../shared/store/keys.ts';
import { findBlock } from '../../shared/services/metering/cap.ts';
import { Meter } from '../../shared/services/metering/meter.ts';
import { RateLimiter, allowedRate } from '../../shared/services/access/rate.ts';
import { refreshAheadCache } from '../../shared/store/refresh-ahead.ts';
import { SlowCalls } from '../../shared/services/access/slow-calls.ts';
import type { Store } from '../../shared/store/store.ts';
import { count, logFault } from '../telemetry.ts';

/** Decides who may make a call, and bills it. On a warm instance its only round trip is the meter's write. */
export class Gate {
  readonly #store: Store;
  readonly #meter: Meter;
  readonly #limiter: RateLimiter;
  readonly #slowCalls: SlowCalls;
  readonly #callers = refreshAheadCache<Caller | undefined>();

  constructor(store: Store, prices: Prices) {
    this.#store = store;
    this.#meter = new Meter(store, prices);
    this.#limiter = new RateLimiter(store);
    this.#slowCalls = new SlowCalls(store);
  }

  async authenticate(secret: string | undefined): Promise<Caller> {
    if (!secret) throw new Problem(401, 'Send your key in the x-api-key header', { field: 'x-api-key' });
    const caller = await this.#callers(secret, () => findCaller(this.#store, secret));
    if (caller && isLive(caller.key)) return caller;
    throw new Problem(401, 'The key is unknown or has been revoked', { field: 'x-api-key' });
  }

  /** Runs `work` if the caller may make this call now. A blocked app may make one that protects data, for free. */
  async admit<T>(
    { app, key }: Caller,
    route: Route,
    work: (isBlocked: boolean) => Promise<T>,
    protects = (): boolean => false,
  ): Promise<T> {
    if (!allows(key.scopes, route.scope)) throw new Problem(403, `This call needs a key with the ${route.scope} scope`);
    // No setting may lock out the operator, who alone can undo it.
    if (route.scope === 'operator') return work(false);
    const block = await findBlock(route.essential ? { ...app, cap: null } : app, () => this.#meter.spent(app));
    if (block && !protects()) {
      if (block.status === 402) count('Capped');
      throw block;
    }
    return this.#withinLimits(app, () => work(block !== undefined));
  }

  /** Never throws: a write that seemed to fail may have been applied, and a call that was billed must be answered. */
  async bill(caller: Caller, route: Route, extras: Quantities): Promise<void> {
    if (route.essential) return;
    await this.#meter.record(caller, { ...extras, [getSubject(route)]: 1 }).catch((error: unknown) => {
      logFault(error);
      count('UnsavedUsage');
    });
  }

  async #withinLimits<T>(app: AppRecord, work: () => Promise<T>): Promise<T> {
    const seconds = this.#slowCalls.secondsToWait(app);
    if (seconds > 0) throttle('This app has been making too many slow calls at once', seconds);
    if (!this.#limiter.admit(app)) throttle(`This app's rate limit is ${allowedRate(app)} a second`, 1);
    const started = Date.now();
    const reported = this.#limiter.report(app).catch(logFault);
    try {
      return await work();
    } finally {
      await Promise.all([reported, this.#slowCalls.count(app, Date.now() - started).catch(logFault)]);
    }
  }
}

function throttle(message: string, retryAfter: number): never {
  count('Throttled');
  throw new Problem(429, message, { retryAfter });
}
