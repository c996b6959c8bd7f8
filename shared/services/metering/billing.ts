import { priceList, type Prices, type Unit } from '../../contract/prices.ts';
import type { App } from '../../store/app.ts';
import { loadApp } from '../../store/apps.ts';
import { environment } from '../../store/environment.ts';
import type { Store } from '../../store/store.ts';
import { writeTally } from '../../store/usage.ts';
import { isBlocked } from './cap.ts';
import { dayOf } from './period.ts';
import { charge } from './statement.ts';

export function deployedPrices(): Prices {
  return priceList.parse(JSON.parse(environment('PRICES')));
}

/**
 * Bills a finished piece of background work, such as an import or a job. Recording it again replaces the first record,
 * so `id` and `accepted` must be the same on every delivery. An automatic build, which no key asked for, is free if the
 * app is blocked when it ends.
 */
export async function recordUsage(
  store: Store,
  app: App,
  work: { id: string; accepted: number; key?: string },
  quantities: Partial<Record<Unit, number>>,
): Promise<void> {
  const payer = !work.key && quantities.jobMilliseconds ? await loadApp(store, app.id) : undefined;
  if (payer && (await isBlocked(store, payer))) return;
  const tally = { day: dayOf(work.accepted), writer: work.id, key: work.key, used: {} };
  charge(tally, quantities, deployedPrices());
  await writeTally(store, app, tally);
}
