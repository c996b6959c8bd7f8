import { Problem } from '../../core/problem.ts';
import type { App } from '../../store/app.ts';
import type { AppRecord } from '../../store/apps.ts';
import { refreshAheadCache } from '../../store/refresh-ahead.ts';
import type { Store } from '../../store/store.ts';
import { readTallies } from '../../store/usage.ts';
import { DAY_MS, dayOf, firstOfMonth } from './period.ts';
import { sumCosts } from './statement.ts';

// An app is blocked while it is suspended or at its cap. It then spends nothing.

/** Earlier days change only when work that was accepted before midnight ends after it. */
const earlierDays = refreshAheadCache<number>(5 * 60_000);

/** In billionths, from the first of the month. */
export function spentBefore(store: Store, app: App, today: string): Promise<number> {
  return earlierDays(`${app.id} ${today}`, async () => {
    const [first, yesterday] = [firstOfMonth(today), dayOf(Date.parse(today) - DAY_MS)];
    return today === first ? 0 : sumCosts(await readTallies(store, app, first, yesterday));
  });
}

/** Why the app is blocked, if it is. `spent` gives this month's millionths. */
export async function findBlock(app: AppRecord, spent: () => Promise<number>): Promise<Problem | undefined> {
  if (app.suspended) return new Problem(403, 'This app is suspended');
  const isCapped = app.cap !== null && (await spent()) >= app.cap;
  return isCapped ? new Problem(402, 'This app has reached its spending cap for the month') : undefined;
}

/** For background work, which has no meter and reads today's tallies afresh. */
export function readBlock(store: Store, app: AppRecord): Promise<Problem | undefined> {
  return findBlock(app, async () => {
    const today = dayOf(Date.now());
    const [earlier, tallies] = await Promise.all([
      spentBefore(store, app, today),
      readTallies(store, app, today, today),
    ]);
    return Math.floor((earlier + sumCosts(tallies)) / 1000);
  });
}

export async function isBlocked(store: Store, app: AppRecord): Promise<boolean> {
  return (await readBlock(store, app)) !== undefined;
}
