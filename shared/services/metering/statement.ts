import { computeCost, isUnit, type Prices, type Quantities, type Unit } from '../../contract/prices.ts';
import type { Tally } from '../../store/usage.ts';

export interface StatementLine {
  key: string | null;
  kind: string;
  quantity: number;
  amount: number;
}

export interface Totals {
  calls: Quantities;
  units: Record<Unit, number>;
  amount: number;
}

export interface Statement extends Totals {
  days: (Totals & { day: string; lines: StatementLine[] })[];
}

export function charge({ used }: Tally, quantities: Quantities, prices: Prices): void {
  for (const [kind, added] of Object.entries(quantities)) {
    const quantity = Math.round(added);
    const before = used[kind] ?? { quantity: 0, cost: 0 };
    used[kind] = { quantity: before.quantity + quantity, cost: before.cost + computeCost(prices, kind, quantity) };
  }
}

/** In billionths. */
export function sumCosts(tallies: readonly Tally[]): number {
  return tallies.flatMap(({ used }) => Object.values(used)).reduce((sum, { cost }) => sum + cost, 0);
}

/** Each line (a day, key and kind) is rounded down to a millionth, and every total is a sum of lines. */
export function buildStatement(tallies: readonly Tally[]): Statement {
  const days = groups(tallies, ({ day }) => day).map(([day, ofDay]) => {
    const lines = groupLines(ofDay);
    return { day, ...sumLines(lines), lines };
  });
  return { ...sumLines(days.flatMap(({ lines }) => lines)), days };
}

function groupLines(tallies: Tally[]): StatementLine[] {
  const entries = tallies.flatMap(({ key = null, used }) =>
    Object.entries(used).map(([kind, use]) => ({ key, kind, ...use })),
  );
  return groups(entries, ({ key, kind }) => `${kind} ${key}`).map(([, same]) => ({
    key: same[0].key,
    kind: same[0].kind,
    quantity: same.reduce((sum, { quantity }) => sum + quantity, 0),
    amount: Math.floor(same.reduce((sum, { cost }) => sum + cost, 0) / 1000),
  }));
}

function sumLines(lines: StatementLine[]): Totals {
  const totals: Totals = {
    calls: { recommendations: 0, fingerprints: 0, events: 0 },
    units: { assignments: 0, characters: 0, jobMilliseconds: 0 },
    amount: 0,
  };
  for (const { kind, quantity, amount } of lines) {
    if (isUnit(kind)) totals.units[kind] += quantity;
    else totals.calls[kind] = (totals.calls[kind] ?? 0) + quantity;
    totals.amount += amount;
  }
  return totals;
}

function groups<T>(items: readonly T[], nameOf: (item: T) => string): [string, T[]][] {
  return [...Map.groupBy(items, nameOf)].toSorted(([a], [b]) => (a < b ? -1 : 1));
}
