import { Problem } from '../core/problem.ts';
import { parseNumber } from './cells.ts';
import type { ReadOptions } from '../contract/import-options.ts';
import type { DataFile, ParseOptions, Row } from './row.ts';
import { type DateOrder, isCount, listDateOrders, SHORT_NUMBER } from './time.ts';

// Infers the order of dates and the scale of ratings from the whole file. If the file is ambiguous, the user must give them.

const STARS = { least: 0.5, most: 5, liked: 3 };
/** If a file has more ratings than this and all are 1, they may mean "seen" and not one star. */
const LONE_STARS = 10;

const getTime = (row: Row): unknown => ('fields' in row ? (row.fields.time ?? row.fields.added) : undefined);

function readRating(row: Row): number | undefined {
  try {
    return 'fields' in row ? parseNumber(row.fields.rating, 'rating') : undefined;
  } catch {
    // Its row will be rejected.
    return undefined;
  }
}

function readShortTime(row: Row): string | undefined {
  const time = getTime(row);
  const text = typeof time === 'number' ? String(time) : time;
  return typeof text === 'string' && text.length < 7 && SHORT_NUMBER.test(text) ? text : undefined;
}

/** Gives the options with which to read each piece of a file. To find one that was not given, it may read ahead. */
export function inferOptions(dataFile: DataFile, given: ReadOptions): (rows: readonly Row[]) => Promise<ParseOptions> {
  const { liked = dataFile.scale?.liked, unrated = dataFile.scale?.unrated } = given;
  const options: ParseOptions = { ...given, liked, unrated };
  return async (rows) => {
    if (!options.dates && rows.some((row) => listDateOrders(getTime(row))))
      options.dates = await inferDateOrder(dataFile);
    if (options.isCounted === undefined && rows.some(readShortTime)) options.isCounted = await hasCounts(dataFile);
    if (liked !== undefined) return options;
    for (const row of rows) {
      const rating = readRating(row);
      if (rating === undefined || rating === unrated) continue;
      if (rating > STARS.most) throw unknownScale(`The rating on line ${row.line} is above ${STARS.most}`);
      options.liked ??= dataFile.scale ? STARS.liked : await inferLowestLike(dataFile, unrated);
      if (rating <= 0) throw unknownZero(row.line, rating);
    }
    return options;
  };
}

/** Whether the times only number the rows in order, as they do in some data sets. */
async function hasCounts(dataFile: DataFile): Promise<boolean> {
  for await (const rows of dataFile.rows()) if (rows.some((row) => isCount(readShortTime(row) ?? ''))) return true;
  return false;
}

/** Dates such as 25/04/2021 settle how to read the file's 03/04/2021. */
async function inferDateOrder(dataFile: DataFile): Promise<DateOrder> {
  const firstLines = new Map<string, number>();
  for await (const rows of dataFile.rows()) {
    for (const row of rows) {
      const orders = listDateOrders(getTime(row))?.join();
      if (orders && !firstLines.has(orders)) firstLines.set(orders, row.line);
    }
  }
  const [dmy, mdy, either] = ['dmy', 'mdy', 'dmy,mdy'].map((orders) => firstLines.get(orders));
  if (!dmy !== !mdy) return dmy ? 'dmy' : 'mdy';
  const cause = dmy
    ? `The date on line ${dmy} starts with the day, and the one on line ${mdy} with the month.`
    : `The date on line ${either} is ambiguous: 03/04/2021 may be 3 April or March 4, and no date in the file tells.`;
  throw new Problem(400, `${cause} Use --dates dmy if the day comes first, or --dates mdy.`, { field: 'dates' });
}

/** Ratings are taken as stars out of five. If none is above 1, they may be thumbs, fractions or flags instead. */
async function inferLowestLike(dataFile: DataFile, unrated?: number): Promise<number> {
  let [count, least] = [0, Infinity];
  for await (const rows of dataFile.rows()) {
    for (const rating of rows.flatMap((row) => readRating(row) ?? [])) {
      if (rating === unrated) continue;
      if (rating > 1) return STARS.liked;
      [count, least] = [count + 1, Math.min(least, rating)];
    }
  }
  if (least < STARS.least || count > LONE_STARS) throw unknownScale('No rating is above 1');
  return STARS.liked;
}

function unknownZero(line: number, rating: number): Problem {
  const cause = `The rating on line ${line} is ${rating ? 'negative' : '0'}, which may be the worst, or mean that none was given.`;
  const remedy = `If it means none, use --unrated ${rating ? 'with that number' : '0'}. If it is the worst, give the lowest like, as in --liked ${STARS.liked}.`;
  return new Problem(400, `${cause} ${remedy}`, { field: 'unrated' });
}

function unknownScale(sign: string): Problem {
  const cause = `${sign}, so the ratings may not be stars out of ${STARS.most}.`;
  const remedy = 'Give the lowest rating that is a like with --liked, or ignore them with --map rating=';
  return new Problem(400, `${cause} ${remedy}`, { field: 'liked' });
}
