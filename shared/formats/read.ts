import { LIMITS } from '../limits.ts';
import { Problem } from '../problem.ts';
import { type Member, membersOf, type Source } from './archive.ts';
import { bookmarksOf } from './bookmarks.ts';
import type { Entry } from './entry.ts';
import { jsonOf } from './json.ts';
import type { ReadOptions } from './options.ts';
import { type Document, meaningOf, type Row } from './row.ts';
import { tableOf } from './table.ts';
import { textOf, undecodable } from './text.ts';
import { type DateOrder, ordersOf } from './time.ts';

/** The entries of a file, a few hundred at a time and the same on every reading. Throws a Problem if it is unreadable. */
export async function* readEntries(source: Source, options: ReadOptions): AsyncGenerator<Entry[]> {
  const checkLimits = limitChecker(options);
  let isRead = false;
  const unpackedBytes = options.user === undefined ? LIMITS.unpackedBytes : LIMITS.ownUnpackedBytes;
  for await (const member of membersOf(source, unpackedBytes)) {
    const file = member.name;
    try {
      const document = await (file ? dataOf(member, options) : documentOf(member, options));
      if (!document) continue;
      isRead = true;
      for await (const entries of entriesOf(document, options, file)) {
        checkLimits(entries);
        yield entries;
      }
    } catch (error) {
      throw file && error instanceof Problem ? new Problem(error.status, `${file}: ${error.message}`) : error;
    }
  }
  if (!isRead) throw new Problem(400, 'The zip holds no table, JSON Lines or personal export that can be read.');
}

/** Gives up on a person's own upload that is too large, and on a large file that is mostly rejected. */
function limitChecker({ user }: ReadOptions): (entries: Entry[]) => void {
  let [size, rejected] = [0, 0];
  return (entries) => {
    for (const entry of entries) {
      if (entry.kind !== 'reading') size += entry.kind === 'activity' ? entry.facts.length : 1;
      if (entry.kind === 'rejected' && ++rejected > LIMITS.rejectedRows && rejected > size / 2) {
        throw new Problem(400, `Most rows up to line ${entry.line} cannot be read. On that line: ${entry.message}`);
      }
    }
    if (user !== undefined && size > LIMITS.ownAssignments) {
      throw new Problem(413, `A person's own upload can hold at most ${LIMITS.ownAssignments} rows or assignments.`);
    }
  };
}

async function documentOf(member: Member, options: ReadOptions): Promise<Document> {
  const text = await textOf(member, options.encoding);
  if (!text.head.trim()) throw new Problem(400, 'The file is empty.');
  if (text.head.slice(0, 16).includes('\0')) throw undecodable(options.encoding);
  if (/^\s*window\.(?!YTD\.tweets?\.)/.test(text.head)) {
    throw new Problem(400, 'Of a Twitter archive, import tweets.js or the whole zip.');
  }
  const document = bookmarksOf(text) ?? (await jsonOf(text, options)) ?? tableOf(text, options);
  if (document) return document;
  throw new Problem(
    400,
    'The file has no header with known columns, such as system,user,resource,tag,time, and is neither JSON Lines nor ' +
      'a personal export. Add a header, or name its columns with --map, as in --map user=member,resource=sku.',
  );
}

/** An archive holds much else: settings, messages, and pages and scripts to view them. Only data is read from it. */
async function dataOf(member: Member, options: ReadOptions): Promise<Document | undefined> {
  const isTable = /\.(csv|tsv|jsonl|ndjson)$/i.test(member.name!);
  try {
    const document = await documentOf(member, options);
    return isTable || document.system ? document : undefined;
  } catch (error) {
    const isExport = /^(tweets?(-part\d+)?\.js|outbox\.json|photo_\d+\.json)$/.test(member.name!);
    if (isTable || isExport || !(error instanceof Problem)) throw error;
    return undefined;
  }
}

async function* entriesOf(document: Document, given: ReadOptions, file?: string): AsyncGenerator<Entry[]> {
  const options = { ...given, system: given.system ?? document.system };
  if (document.system && options.user === undefined) {
    throw new Problem(400, `This is one person's ${document.reading.format}. Say whose with --user.`, {
      field: 'user',
    });
  }
  const { columns } = document.reading;
  if (!options.system && (options.user !== undefined || (columns && !columns.system && !columns.into))) {
    throw new Problem(400, 'Say which system the file comes from with --system.', { field: 'system' });
  }
  yield [{ kind: 'reading', reading: { file, ...document.reading } }];
  for await (const rows of document.rows()) {
    if (!options.dates && rows.some((row) => ordersOf(timeIn(row)))) options.dates = await dateOrderOf(document);
    yield rows.map((row) => Object.assign(meaningOf(row, options), { line: row.line, file }));
  }
}

const timeIn = (row: Row): unknown => ('fields' in row ? (row.fields.time ?? row.fields.added) : undefined);

/** Reads the whole file for dates such as 25/04/2021, which settle how to read its 03/04/2021. */
async function dateOrderOf(document: Document): Promise<DateOrder> {
  const firstLines = new Map<string, number>();
  for await (const rows of document.rows()) {
    for (const row of rows) {
      const orders = ordersOf(timeIn(row))?.join();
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
