import { LIMITS } from '../contract/limits.ts';
import { badRow } from './record.ts';

// Each function reads one value, as a table or JSON gives it. `name` is its field, for the message.

/** What spreadsheets, R, pandas, databases, Go and .NET write for a number or time that is missing. */
export const MISSING = /^(|-|n\/?a|#n\/a|nan|nat|null|none|0000-00-00[ 0:]*|0001-01-01[-+t 0:.z]*)$/i;

export const YES = /^(true|t|yes|y|1(\.0)?)$/i;
export const NO = /^(false|f|no|n|0(\.0)?)$/i;

/** Blank for anything but a string, a number or a flag. */
export const toText = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';

export function parseString(value: unknown, name: string, maxLength: number): string | undefined {
  if (value === undefined) return undefined;
  const text = typeof value === 'number' ? String(value) : value;
  if (typeof text !== 'string') throw badRow(`The ${name} must be text.`);
  if (text.length > maxLength) throw badRow(`The ${name} is longer than ${maxLength} characters.`);
  if (text.includes('\0') || !text.isWellFormed()) throw badRow(`The ${name} holds a NUL or half a character.`);
  return text;
}

export function parseId(value: unknown, name: string, maxLength: number = LIMITS.idLength): string | undefined {
  return parseString(value, name, maxLength) || undefined;
}

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED = /^[+-]?[1-9]\d{0,2}([.,' ’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?$/;

/** Takes a decimal comma and grouped digits. One group after a point or comma is a thousand only in a whole number. */
export function parseNumber(value: unknown, name: string, { whole = false } = {}): number | undefined {
  if (Number.isFinite(value)) return value as number;
  if (value === undefined) return undefined;
  if (typeof value === 'string' && /^\d{1,15}(\.\d\d?)?$/.test(value)) return Number(value);
  const text = parseString(value, name, LIMITS.tagLength)!.normalize('NFKC').replace('−', '-').trim();
  if (MISSING.test(text)) return undefined;
  const [, separator] = GROUPED.exec(text) ?? [];
  const isUnclear = !whole && separator && /^[+-]?\d+[.,]\d+$/.test(text);
  if (isUnclear && separator === ',') {
    throw badRow(`The comma in the ${name} may mark decimals or thousands. Write it as 1.234 or 1234.`);
  }
  const digits = (separator && !isUnclear ? text.replaceAll(separator, '') : text).replace(',', '.');
  const number = DECIMAL.test(digits) ? Number(digits) : NaN;
  if (!Number.isFinite(number)) throw badRow(`The ${name} is not a number.`);
  return number;
}

export function parseBoolean(value: unknown, name: string): boolean | undefined {
  if (typeof value === 'boolean') return value;
  const text = parseString(value, name, LIMITS.tagLength)?.trim();
  if (text === undefined || MISSING.test(text)) return undefined;
  if (YES.test(text)) return true;
  if (NO.test(text)) return false;
  throw badRow(`The ${name} must be true or false.`);
}
