import { expect, test, vi } from 'vitest';
import { resolvePeriod } from '../../../shared/services/metering/period.ts';

vi.setSystemTime('2028-03-15T23:59:59Z');
const [young, old] = ['2028-01-10', '2020-01-01'].map((day) => Date.parse(day));

test.each([
  [{}, old, '2028-03-01', '2028-03-15'],
  [{ to: '2020-02-29' }, old, '2020-02-01', '2020-02-29'],
  [{ from: '2028-04-01' }, old, '2028-04-01', '2028-04-01'],
  [{ from: '2024-01-01', to: '2024-12-31' }, old, '2024-01-01', '2024-12-31'],
  [{ from: '2000-01-01', to: '2100-01-01' }, young, '2000-01-01', '2100-01-01'],
])('reads the period %o', (asked, created, from, to) => {
  expect(resolvePeriod(asked, created)).toEqual({ from, to });
});

test.each([
  [{ from: '2020-03-01', to: '2020-02-29' }, 'Must not be after'],
  [{ from: '2024-01-01', to: '2025-01-01' }, 'At most 366 days'],
])('refuses the period %o', (asked, cause) => {
  expect(() => resolvePeriod(asked, old)).toThrow(cause);
});
