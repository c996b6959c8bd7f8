import { finished } from 'node:stream/promises';
import { CsvError, parse } from 'csv-parse';
import { LIMITS } from '../contract/limits.ts';
import { Problem } from '../core/problem.ts';
import { parseMapping, normaliseName } from './columns.ts';
import { CSV, type Header, findHeader } from './header.ts';
import { readFields, listIgnored, type TableSchema, inferSchema } from './schema.ts';
import type { ReadOptions } from '../contract/import-options.ts';
import { truncateNames } from './report.ts';
import { type DataFile, rejection, type Row } from './row.ts';
import { countLineBreaks, type TextSource } from './text.ts';

const PROSE = new Set(['title', 'text', 'tags']);

/** Undefined when the text has no header. */
export function openTable(text: TextSource, options: ReadOptions): DataFile | undefined {
  const header = findHeader(text.head, options);
  if (!header) return undefined;
  const { names, delimiter, line } = header;
  const plain = names.map(normaliseName);
  for (const [field, column] of parseMapping(options.map)) {
    if (column && !plain.includes(column)) {
      throw new Problem(400, `The header lacks the column that --map names for ${field}.`, { field: 'map' });
    }
  }
  const schema = inferSchema(names, options);
  const isPocket = plain.includes('timeadded') && plain.includes('url') && plain.includes('status');
  const byField = Map.groupBy(schema.columns, ([field]) => field);
  const layout = {
    format: isPocket ? 'Pocket export' : `${schema.kind} table`,
    delimiter,
    header: line,
    columns: Object.fromEntries(
      Array.from(byField, ([field, own]) => [field, truncateNames(own.map(([, i]) => names[i])).join(' + ')]),
    ),
    ignored: truncateNames(listIgnored(names, schema)),
  };
  return { layout, system: isPocket ? 'pocket' : undefined, rows: () => readRows(text, header, schema) };
}

async function* readRows(text: TextSource, header: Header, schema: TableSchema): AsyncGenerator<Row[]> {
  let [line, blanks] = [header.line, 0];
  let rows: Row[] = [];
  const parser = parse({ ...CSV, delimiter: header.delimiter }).on('data', (cells: string[]) => {
    const breaks = cells.some((cell) => /[\r\n]/.test(cell)) ? countLineBreaks(cells.join()) : 0;
    const row =
      breaks && holdsRows(cells, breaks, header, schema)
        ? rejection(line, `The row opens a quote that runs on over the next ${breaks} lines.`)
        : toRow(cells, line, header, schema);
    line += 1 + breaks;
    if (row) rows.push(row);
    blanks = row ? 0 : blanks + 1;
  });
  const outcome = finished(parser).catch((error: unknown) => error);
  for await (const piece of text.open(header.offset)) {
    if (await new Promise((resolve) => parser.write(piece, resolve))) break;
    if (blanks > LIMITS.blankRows) throw new Problem(413, `More than ${LIMITS.blankRows} rows on end are blank.`);
    yield rows;
    rows = [];
  }
  parser.end();
  const error = await outcome;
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
function toRow(raw: string[], line: number, { names }: Header, schema: TableSchema): Row | undefined {
  const cells = raw.map(parseCell);
  if (cells.every(isRuler) || names.every((name, i) => name === (cells[i] ?? ''))) return undefined;
  // People who type a table leave out the blank cells at the end of a row, but a single cell is a note.
  if (cells.findLastIndex(Boolean) >= names.length || (cells.length === 1 && names.length > 1)) {
    return rejection(line, `The header has ${names.length} columns, and this row has ${cells.length}.`);
  }
  if (schema.kind === 'resource' && /^(Total|TOTAL):?$/.test(cells[0] ?? '') && cells.includes(undefined)) {
    return rejection(line, 'The row seems to hold totals.');
  }
  return { kind: schema.kind, line, fields: readFields(schema, cells) };
}
