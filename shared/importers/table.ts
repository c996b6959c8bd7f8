import { finished } from 'node:stream/promises';
import { CsvError, parse } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import { LIMITS } from '../contract/limits.ts';
import { Problem } from '../core/problem.ts';
import { parseMapping, normaliseName } from './columns.ts';
import { createRowReader, type RowReader } from './fields.ts';
import { type Header, findHeader, toCsvOptions } from './header.ts';
import { describeIgnored, listColumnNotes, listIgnored, shortenName } from './layout.ts';
import { holdsPrivateRow, listMarks } from './privacy.ts';
import { type TableSchema, inferSchema } from './schema.ts';
import type { ReadOptions } from '../contract/import-options.ts';
import { type DataFile, describeDialect, rejection, type Row } from './row.ts';
import { countLineBreaks, type TextSource } from './text.ts';

type ParsedRecord = string[] | { record: string[]; raw: string };

const PROSE = new Set(['title', 'text', 'tags']);

/** A line of indented JSON, which no table has. Read as rows, a private item's lines would lose their mark. */
const JSON_MEMBER = /^[ \t]+"\w+": ?["[{]/m;

/** Undefined when the text has no header. */
export function openTable(text: TextSource, options: ReadOptions): DataFile | undefined {
  const header = findHeader(text.head, options);
  if (!header) return undefined;
  if (JSON_MEMBER.test(text.head)) throw new Problem(400, 'The file seems to be JSON, but its start is damaged.');
  const { names, delimiter, line } = header;
  const plain = names.map(normaliseName);
  for (const [field, column] of parseMapping(options.map)) {
    if (column && !plain.includes(column)) {
      throw new Problem(400, `The header lacks the column that --map names for ${field}.`, { field: 'map' });
    }
  }
  const schema = inferSchema(names, options);
  const { dialect } = schema;
  const byField = Map.groupBy(schema.columns, ([field]) => field);
  const layout = {
    format: header.format ?? dialect?.format ?? `${schema.kind} table`,
    delimiter,
    header: line,
    columns: Object.fromEntries(
      Array.from(byField, ([field, own]) => [
        field,
        own
          .slice(0, 20)
          .map(([, i]) => shortenName(names[i]))
          .join(' + '),
      ]),
    ),
    ...describeIgnored(listIgnored(names, schema)),
  };
  return {
    layout,
    ...describeDialect(dialect, options),
    notes: listColumnNotes(names, schema, options),
    rows: () => readRows(text, header, schema, createRowReader(names, schema, options)),
  };
}

async function* readRows(
  text: TextSource,
  header: Header,
  schema: TableSchema,
  read: RowReader,
): AsyncGenerator<Row[]> {
  let [line, blanks] = [header.line ?? 1, 0];
  let rows: Row[] = [];
  const { names, delimiter } = header;
  const marks = listMarks(schema);
  let failure: Problem | undefined;
  const readCells = (cells: string[], breaks: number, raw?: string): Row | undefined => {
    if (line === header.line || failure) return undefined;
    if (breaks) {
      const cause = `opens a quote that runs on over the next ${breaks} lines.`;
      // After a quote that is closed in the wrong place, the rest of a private row could pass for rows of its own.
      if (raw && !isWellQuoted(raw, delimiter)) {
        failure = new Problem(400, `The row on line ${line} ${cause} A private row may be among them.`);
        return undefined;
      }
      if (holdsRows(cells, breaks, header, schema) || holdsPrivateRow(cells, delimiter, names.length, marks)) {
        return rejection(line, `The row ${cause}`);
      }
    }
    const row = toRow(cells, line, header, schema, read);
    const isCut = row && 'fields' in row && marks.some(([, i]) => i >= cells.length);
    return isCut ? rejection(line, 'The row ends before the column that says whether it is private.') : row;
  };
  const parser = parse({ ...toCsvOptions(delimiter), raw: marks.length > 0 }).on('data', (data: ParsedRecord) => {
    const [cells, raw] = Array.isArray(data) ? [data] : [data.record, data.raw];
    const breaks = cells.some((cell) => /[\r\n]/.test(cell)) ? countLineBreaks(cells.join()) : 0;
    const row = readCells(cells, breaks, raw);
    line += 1 + breaks;
    if (row) rows.push(row);
    blanks = row ? 0 : blanks + 1;
  });
  const outcome = finished(parser).catch((error: unknown) => error);
  for await (const piece of text.open(header.offset)) {
    if ((await new Promise((resolve) => parser.write(piece, resolve))) || failure) break;
    if (blanks > LIMITS.blankRows) throw new Problem(413, `More than ${LIMITS.blankRows} rows on end are blank.`);
    yield rows;
    rows = [];
  }
  parser.end();
  const error = await outcome;
  if (failure) throw failure;
  if (error) throw error instanceof CsvError ? unreadable(error, line) : error;
  yield rows;
}

function unreadable({ code }: CsvError, line: number): Problem {
  const cause =
    code === 'CSV_MAX_RECORD_SIZE'
      ? `is longer than ${LIMITS.rowLength} bytes, or opens a quote that is never closed`
      : 'opens a quote that is never closed';
  return new Problem(400, `The row on line ${line} ${cause}.`);
}

function isWellQuoted(raw: string, delimiter: string): boolean {
  try {
    return Boolean(parseAll(raw, { ...toCsvOptions(delimiter), relax_quotes: false, rtrim: true }));
  } catch {
    return false;
  }
}

/** Whether a stray quote has run several rows into one cell. A cell of prose counts only if it starts with a quote. */
function holdsRows(cells: string[], breaks: number, { names, delimiter }: Header, { columns }: TableSchema): boolean {
  const isShort = (column: number): boolean => columns.some(([field, i]) => i === column && !PROSE.has(field));
  return cells.some(
    (cell, i) =>
      /[\r\n]/.test(cell) &&
      cell.split(delimiter).length > breaks * (names.length - 1) &&
      (cell.startsWith('"') || isShort(i)),
  );
}

/** `\N` is how databases write a blank, and `="007"` how an export keeps a spreadsheet from dropping the zeros. */
function parseCell(cell: string): string | undefined {
  const value = cell.trimEnd();
  if (value === '\\N') return undefined;
  return (value.startsWith('="') && /^="[^"]*"$/.test(value) ? value.slice(2, -1) : value) || undefined;
}

const isRuler = (cell?: string): boolean => !cell || /^([-=+:]{3,}|```\w*)$/.test(cell);

/** Undefined for a blank row, a ruler, and the header, which files that were joined together repeat. */
function toRow(raw: string[], line: number, header: Header, schema: TableSchema, read: RowReader): Row | undefined {
  const { names } = header;
  const cells = raw.map(parseCell);
  const isHeader = header.line && names.every((name, i) => name === (cells[i] ?? '')) && /\D/.test(names.join(''));
  if (isHeader || cells.every(isRuler)) return undefined;
  // People who type a table leave out the blank cells at the end of a row, but a single cell is a note.
  if (cells.findLastIndex(Boolean) >= names.length || (cells.length === 1 && names.length > 1)) {
    return rejection(
      line,
      `The ${header.line ? 'header' : 'table'} has ${names.length} columns, and this row has ${cells.length}.`,
    );
  }
  if (schema.kind === 'resource' && /^(Total|TOTAL):?$/.test(cells[0] ?? '') && cells.includes(undefined)) {
    return rejection(line, 'The row seems to hold totals.');
  }
  return read(cells, line);
}
