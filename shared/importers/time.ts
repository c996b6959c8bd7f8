import { toMilliseconds } from '../core/epoch.ts';
import { MISSING, parseString } from './cells.ts';
import { badRow } from './record.ts';
import type { ReadOptions } from '../contract/import-options.ts';

export type DateOrder = NonNullable<ReadOptions['dates']>;

/** How a file writes its times. */
export interface TimeStyle {
  dates?: DateOrder;
  /** Its numbers count from 0 or 1, so 2021 is no year and 44259 no spreadsheet's day. */
  isCounted?: boolean;
}

const CLOCK = String.raw`(?<hour>\d\d?):?(?<minute>\d\d)(?::?(?<second>\d\d(?:[.,]\d+)?))? ?(?<half>[ap]m)?`;
const ZONE = String.raw`(?:z|utc|gmt)?(?:(?<sign>[+-])(?<hours>\d\d?):?(?<minutes>\d\d)?(?: [a-z]{3,5}| ?[([].+[)\]])?)?`;
const WEEKDAY = String.raw`(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?`;
const DAY_OF_MONTH = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
const YEAR = String.raw`(?<year>\d{4}|\d\d)`;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MONTH = String.raw`(?<name>${MONTHS.join('|')})[a-z]*\.?`;

const withClock = (date: string): RegExp => new RegExp(`^${date}(?:(?:[t:]|,? (?:at )?)${CLOCK} ?${ZONE})?$`, 'i');

/** The form in which day and month may stand in either order. With dots, the day comes first everywhere. */
const UNORDERED = withClock(String.raw`(?<first>\d\d?)[/-](?<other>\d\d?)[/-]${YEAR}`);
const FORMS = [
  withClock(String.raw`(?<year>\d{4})[-/.年](?<month>\d\d?)[-/.月](?<day>\d\d?)日?`),
  withClock(String.raw`(?<year>(?:19|20)\d\d)(?<month>0[1-9]|1[0-2])(?<day>[0-3]\d)`),
  withClock(String.raw`(?<day>\d\d?)\. ?(?<month>\d\d?)\. ?${YEAR}`),
  withClock(String.raw`${WEEKDAY}${DAY_OF_MONTH}[ /-]${MONTH},?[ /-]${YEAR}`),
  withClock(String.raw`${WEEKDAY}${MONTH} ${DAY_OF_MONTH},? ${YEAR}`),
  new RegExp(String.raw`^${WEEKDAY}${MONTH} ${DAY_OF_MONTH} ${CLOCK} ?${ZONE} (?<year>\d{4})$`, 'i'),
  UNORDERED,
  /^(?<year>(?:19|20)\d\d)(?:\.0|[-/]?(?<month>0[1-9]|1[0-2]))?$/,
  new RegExp(String.raw`^${MONTH},? (?<year>\d{4})$`, 'i'),
];

export const SHORT_NUMBER = /^\d{1,6}$/;

const DAY = 86_400_000;
const LATEST = Date.UTC(9999, 0);
/** Spreadsheets count days from the end of 1899. */
const SERIAL = { epoch: 25_569, from: 32_874, to: 50_000 };
/** Chrome counts microseconds from 1601. Counted from 1970, these would be centuries away. */
const CHROME = { epoch: 11_644_473_600e6, to: 16e15 };

/** Milliseconds since 1970, or 0 for no time. A time without an offset is in UTC. */
export function parseTime(value: unknown, { dates, isCounted }: TimeStyle = {}): number {
  const text = parseString(value, 'time', 100) ?? '';
  if (isCounted && SHORT_NUMBER.test(text)) return toMilliseconds(Number(text));
  const time = parsePlainTime(text) ?? parseSpelledTime(tidy(text), dates);
  if (time >= 0 && time < LATEST) return time;
  if (!Number.isNaN(time)) throw badRow('The time is not between 1970 and 9999.');
  throw badRow('The time is not a date, such as 2021-03-04T10:15:00+01:00, or a count of seconds since 1970.');
}

const tidy = (text: string): string => text.normalize('NFKC').trim().replaceAll(/ +/g, ' ');

/** A fast path for epochs and ISO 8601, which most large files use. */
function parsePlainTime(text: string): number | undefined {
  if (!text) return 0;
  if (/^\d{9,13}$/.test(text)) return toMilliseconds(Number(text));
  // JavaScript takes 30 February for a day in March, so days that may not exist take the slow path.
  if (!/^[12]\d{3}-(?!02-29|02-3|(0[469]|11)-31)\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?Z?$/.test(text)) return undefined;
  return Date.parse(text.endsWith('Z') ? text : `${text.replace(' ', 'T')}Z`) || undefined;
}

function parseSpelledTime(text: string, order?: DateOrder): number {
  if (MISSING.test(text)) return 0;
  const compact = text.replace(/^((?:19|20)\d{6})(\d{6})$/, '$1T$2');
  for (const form of FORMS) {
    const parts = form.exec(compact)?.groups;
    if (parts) return parseDate(parts, order);
  }
  if (/^\d([.,]\d{1,6})?e\+?\d+$/i.test(text)) {
    throw badRow('The time has been rounded, as a spreadsheet does to long numbers. Save the column as text.');
  }
  const digits = text.replace(/^\d{1,3}([., ])\d{3}(\1\d{3})+$/, (grouped) => grouped.replaceAll(/\D/g, ''));
  return /^\d+([.,]\d+)?(e\+?\d+)?$/i.test(digits) ? parseEpoch(Number(digits.replace(',', '.'))) : NaN;
}

/** Whether a short number can be neither a year, a month such as 202103, a spreadsheet's day, nor 0 for no time. */
export function isCount(text: string): boolean {
  const count = Number(text);
  return count > 0 && !(count >= SERIAL.from && count < SERIAL.to) && !FORMS.some((form) => form.test(text));
}

function parseEpoch(count: number): number {
  if (count >= CHROME.epoch && count < CHROME.to) return Math.round((count - CHROME.epoch) / 1000);
  const isSerial = count >= SERIAL.from && count < SERIAL.to;
  return isSerial ? Math.round(((count - SERIAL.epoch) * DAY) / 1000) * 1000 : toMilliseconds(count);
}

function parseDate(parts: Record<string, string | undefined>, order?: DateOrder): number {
  const number = (name: string): number => Number(parts[name]?.replace(',', '.') ?? 0);
  const [first, other] = order === 'mdy' ? ['other', 'first'] : ['first', 'other'];
  const day = parts.first ? number(first) : Number(parts.day ?? 1);
  const month = parts.name
    ? MONTHS.indexOf(parts.name.toLowerCase())
    : Number(parts[parts.first ? other : 'month'] ?? 1) - 1;
  const year = parts.year!.length === 4 ? number('year') : number('year') + (number('year') < 70 ? 2000 : 1900);
  const hour = parts.half ? (number('hour') % 12) + (/p/i.test(parts.half) ? 12 : 0) : number('hour');
  const date = new Date(0);
  date.setUTCFullYear(year, month, day);
  if (date.getUTCMonth() !== month || hour > 24 || number('minute') > 59 || number('second') >= 61) return NaN;
  const offset = (parts.sign === '-' ? -1 : 1) * (number('hours') * 60 + number('minutes'));
  return date.getTime() + (hour * 60 + number('minute') - offset) * 60_000 + Math.floor(number('second') * 1000 + 1e-6);
}

/** The orders in which a date such as 03/04/2021 can be read. Undefined where the order makes no difference. */
export function listDateOrders(value: unknown): DateOrder[] | undefined {
  if (typeof value !== 'string' || /^\d{4}/.test(value)) return undefined;
  const parts = UNORDERED.exec(tidy(value))?.groups;
  if (!parts || Number(parts.first) === Number(parts.other)) return undefined;
  const orders = (['dmy', 'mdy'] as const).filter((order) => !Number.isNaN(parseDate(parts, order)));
  return orders.length ? orders : undefined;
}
