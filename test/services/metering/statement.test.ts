import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatMoney, parseMoney } from '../../../shared/services/metering/money.ts';
import { priceList } from '../../../shared/contract/prices.ts';
import { charge, buildStatement } from '../../../shared/services/metering/statement.ts';

const prices = priceList.parse({ recommendations: 20_000, otherCalls: 1500, characters: 10 });

function tally(day, key, quantities, at = prices) {
  const made = { day, key, used: {} };
  charge(made, quantities, at);
  return made;
}

test('bills each day at its own prices', () => {
  const dearer = priceList.parse({ recommendations: 50_000 });
  const statement = buildStatement([
    tally('2027-01-02', 'k', { recommendations: 3 }, dearer),
    tally('2027-01-01', 'k', { recommendations: 2, events: 2, characters: 250 }),
  ]);
  expect(statement.days.map(({ day, amount }) => [day, amount])).toEqual([
    ['2027-01-01', 40 + 3 + 2],
    ['2027-01-02', 150],
  ]);
  expect(statement).toMatchObject({
    calls: { recommendations: 5, events: 2 },
    units: { characters: 250 },
    amount: 195,
  });
});

test('the bill does not depend on how calls were spread over instances', async () => {
  await fc.assert(
    fc.property(fc.array(fc.nat(5000), { minLength: 1 }), (shares) => {
      const whole = shares.reduce((sum, share) => sum + share);
      const { amount } = buildStatement(shares.map((characters) => tally('2027-01-01', 'k', { characters })));
      expect(amount).toBe(Math.floor(whole / 100));
    }),
    { seed: 1 },
  );
});

test.each([{ recommendations: 0.5 }, { recommendations: -1 }, { recomendations: 1 }, { currency: '$' }])(
  'refuses the price list %o',
  (list) => expect(priceList.safeParse(list).success).toBe(false),
);

test('reads and writes money exactly', () => {
  expect(['25', '0.29', '1.000001', '1e3', '-1', '1,5', '0.1234567', ''].map(parseMoney)).toEqual([
    25_000_000,
    290_000,
    1_000_001,
    ...Array(5).fill(undefined),
  ]);
  expect([0, 20, 12_500_000].map(formatMoney)).toEqual(['0.000000', '0.000020', '12.500000']);
});
