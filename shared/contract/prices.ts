import * as z from 'zod';

const price = (otherwise: number): z.ZodDefault<z.ZodInt> => z.int().min(0).max(1e9).default(otherwise);

/** Millionths of the currency for a thousand of each unit: 20,000 is 2 cents a thousand, or $20 a million. */
export const priceList = z.strictObject({
  currency: z
    .string()
    .regex(/^[A-Z]{3}$/)
    .default('USD'),
  recommendations: price(20_000),
  fingerprints: price(20_000),
  otherCalls: price(10_000),
  assignments: price(1000),
  characters: price(10),
  jobMilliseconds: price(100),
});

export type Prices = z.output<typeof priceList>;

/** What is metered beside calls. */
export const UNITS = ['assignments', 'characters', 'jobMilliseconds'] as const;
export type Unit = (typeof UNITS)[number];

/** Quantities by kind. A kind is a unit, or the calls on one subject, such as `recommendations`. */
export type Quantities = Record<string, number>;

export function isUnit(kind: string): kind is Unit {
  return UNITS.includes(kind as Unit);
}

/** In billionths of the currency, so that nothing is rounded until a statement is made. */
export function computeCost(prices: Prices, kind: string, quantity: number): number {
  const isListed = isUnit(kind) || kind === 'recommendations' || kind === 'fingerprints';
  return quantity * (isListed ? prices[kind] : prices.otherCalls);
}
