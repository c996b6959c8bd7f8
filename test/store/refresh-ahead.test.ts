import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { refreshAheadCache } from '../../shared/store/refresh-ahead.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('an ageing value is renewed beside the reader, once', async () => {
  const cache = refreshAheadCache(2000);
  await cache('k', async () => 'old');
  vi.advanceTimersByTime(1500);
  const { promise, resolve } = Promise.withResolvers();
  const load = vi.fn(() => promise);
  expect([await cache('k', load), await cache('k', load)]).toEqual(['old', 'old']);
  resolve('new');
  await promise;
  expect(await cache('k', load)).toBe('new');
  expect(load).toHaveBeenCalledOnce();
});

test('a read that ends after the instance was frozen is not taken for fresh', async () => {
  const cache = refreshAheadCache(2000);
  await cache('k', async () => 'valid');
  vi.advanceTimersByTime(1500);
  const { promise, resolve } = Promise.withResolvers();
  await cache('k', () => promise);
  vi.advanceTimersByTime(60_000);
  resolve('valid');
  await promise;
  expect(await cache('k', async () => 'revoked')).toBe('revoked');
});

test('keeps neither a failure nor a miss', async () => {
  const cache = refreshAheadCache(2000);
  await expect(cache('k', () => Promise.reject(new Error('down')))).rejects.toThrow('down');
  expect(await cache('k', async () => undefined)).toBeUndefined();
  expect(await cache('k', async () => 'made')).toBe('made');
});
