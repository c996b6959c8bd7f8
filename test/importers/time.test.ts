import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseTime } from '../../shared/importers/time.ts';
import { read } from './files.ts';

test.each([
  '2021-03-04T22:15:00Z',
  '2021-03-04 22:15:00',
  '2021-03-04 22:15:00.000 UTC',
  '2021-03-05T03:45:00+0530',
  '2021-03-04 17:15-05',
  '2021/3/4 10:15 PM',
  '04.03.2021 22:15',
  '4-Mar-21 22:15',
  'March 4, 2021, 10:15 pm',
  'Thu, 04 Mar 2021 22:15:00 GMT',
  'Thu Mar 04 22:15:00 +0000 2021',
  'Thu Mar  4 22:15:00 2021',
  'Thu Mar 04 2021 23:15:00 GMT+0100 (Central European Standard Time)',
  '2021-03-04T23:15:00+01:00[Europe/Paris]',
  '4th March 2021 at 10:15PM',
  '2021年3月4日 22:15',
  '05/Mar/2021:01:15:00 +0300',
  '20210304221500',
  '1614896100.0',
  '1,614,896,100',
  '44259.92708333',
])('reads %s', (text) => {
  expect(parseTime(text)).toBe(Date.UTC(2021, 2, 4, 22, 15));
});

test('reads any moment back from ISO and from epochs in each unit', async () => {
  const seconds = fc.integer({ min: 120_000_000, max: 4_000_000_000 });
  const property = fc.property(seconds, (s) => {
    const forms = [new Date(s * 1000).toISOString(), s, `${s}`, `${s}000`, `${s}000000`, `${s}000000000`];
    expect(forms.map((form) => parseTime(form))).toEqual(forms.map(() => s * 1000));
  });
  await fc.assert(property, { seed: 1 });
});

test.each([
  ['2021-02-30T00:00:00Z', 'not a date'],
  ['2021-02-29T00:00:00Z', 'not a date'],
  ['2021-04-31 00:00:00', 'not a date'],
  ['2021-03-04 22:15 CST', 'not a date'],
  ['2021-13-01', 'not a date'],
  ['2021-03-04 25:00', 'not a date'],
  ['soon 5', 'not a date'],
  ['1969-12-31', 'between 1970'],
  ['1.6149E+09', 'rounded'],
])('refuses %s', (text, cause) => {
  expect(() => parseTime(text)).toThrow(cause);
});

const makeTable = (...dates: string[]) =>
  `system,user,resource,date\n${dates.map((date) => `s,u,r,${date}\n`).join('')}`;
const firstTime = async (table: string, options = {}) => (await read(table, options)).facts[0][5];

test('asks for the order of a date that could be either', async () => {
  const table = makeTable('03/04/2021', '05/05/2021');
  await expect(read(table)).rejects.toThrow(/line 2 is ambiguous.*--dates dmy/);
  expect(await firstTime(table, { dates: 'dmy' })).toBe(Date.UTC(2021, 3, 3));
  expect(await firstTime(table, { dates: 'mdy' })).toBe(Date.UTC(2021, 2, 4));
});

test('takes the order from another date, however far down the file', async () => {
  const ambiguous = Array(5000).fill('03/04/2021');
  expect(await firstTime(makeTable(...ambiguous, '04/25/2021'))).toBe(Date.UTC(2021, 2, 4));
  expect(await firstTime(makeTable('03/04/2021', '25/04/2021'))).toBe(Date.UTC(2021, 3, 3));
  await expect(read(makeTable('25/04/2021', '04/25/2021'))).rejects.toThrow(/line 2 starts with the day.*line 3/);
});
