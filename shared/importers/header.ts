import { type Options, parse } from 'csv-parse/sync';
import { LIMITS } from '../contract/limits.ts';
import { matchColumns, normaliseName } from './columns.ts';
import type { ReadOptions } from '../contract/import-options.ts';

export interface Header {
  names: string[];
  delimiter: string;
  line: number;
  /** Where it starts in the text. */
  offset: number;
}

const DELIMITERS = [',', ';', '\t', '|'];

/** `rtrim` would make text after a closing quote fatal, so cells are trimmed afterwards. */
export const CSV: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  ltrim: true,
  relax_quotes: true,
  relax_column_count: true,
  max_record_size: LIMITS.rowLength,
  ignore_last_delimiters: LIMITS.columns,
};

/** The line and delimiter that give the most known columns. Whatever stands above it is a title. */
export function findHeader(head: string, options: ReadOptions): Header | undefined {
  const starts = head.matchAll(/^|\r\n?|\n/g).take(LIMITS.titleLines + 1);
  const candidates = [...starts].flatMap((start, i) =>
    DELIMITERS.map((delimiter) => {
      const offset = start.index + start[0].length;
      const names = readFirstRow(head.slice(offset), delimiter);
      const known = matchColumns(names, options).size + Number(names.some((name) => normaliseName(name) === 'id'));
      return { names, delimiter, line: i + 1, offset, known };
    }),
  );
  const [best] = candidates.sort((a, b) => b.known - a.known || a.line - b.line || b.names.length - a.names.length);
  // Without a header, a row of data may hold one of the words by chance.
  return best.known > 1 || (best.known && (best.line === 1 || best.names.length === 1)) ? best : undefined;
}

function readFirstRow(text: string, delimiter: string): string[] {
  try {
    return (parse(text, { ...CSV, delimiter, to: 1 })[0] ?? []).map((name) => name.trim());
  } catch {
    return [];
  }
}
