import { LRUCache } from 'lru-cache';

/** How long a handler may go on using a key, an app's settings or its spending. */
export const FRESH_MS = 2000;

export type RefreshAheadCache<T> = (key: string, load: () => Promise<T>) => Promise<T>;

/**
 * A refresh-ahead cache, whose values are never older than `maxAgeMs`. In the second half of that time a value is read again beside
 * the call that uses it, so a busy instance never waits. Age counts from the start of the read, because Lambda may
 * freeze the instance before it ends. Neither a failure nor `undefined` is kept.
 */
export function refreshAheadCache<T>(maxAgeMs = FRESH_MS): RefreshAheadCache<T> {
  const entries = new LRUCache<string, { value: T; read: number; isRenewing?: boolean }>({ max: 1000 });

  async function renew(key: string, load: () => Promise<T>): Promise<T> {
    const read = Date.now();
    const value = await load();
    if (value === undefined) entries.delete(key);
    else entries.set(key, { value, read });
    return value;
  }

  return async (key, load) => {
    const entry = entries.get(key);
    const age = Math.abs(Date.now() - (entry?.read ?? 0));
    if (!entry || age >= maxAgeMs) return renew(key, load);
    if (age >= maxAgeMs / 2 && !entry.isRenewing) {
      entry.isRenewing = true;
      // If this fails, the value runs out and the next reader meets the fault.
      renew(key, load).catch(() => {});
    }
    return entry.value;
  };
}
