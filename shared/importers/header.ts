import { type Options, parse } from 'csv-parse/sync';
import { LIMITS } from '../contract/limits.ts';
import { type Field, matchColumns, normaliseName, parseMapping } from './columns.ts';
import { findDialect, HEADERLESS } from './dialects.ts';
import type { ReadOptions } from '../contract/import-options.ts';

export interface Header {
  names: string[];
  delimiter: string;
  /** Undefined for a file without one, whose columns are known by their position. */
  line?: number;
  /** Where it starts in the text. */
  offset: number;
  format?: string;
}

const DELIMITERS = [',', ';', '\t', '|', '::'];
/** Damaged JSON must not pass for a table, in which no item would be known to be private. */
const JSON_MEMBER = /"\w+"\s*:(?!:)/;
/** The lines with which SNAP's and KONECT's data sets start. */
const COMMENTS = /[#%] [^\r\n]*\r?\n/gy;
const SAMPLE_ROWS = 10;

/** `rtrim` would make text after a closing quote fatal, so cells are trimmed afterwards. */
export const toCsvOptions = (delimiter: string): Options => ({
  delimiter,
  quote: delimiter !== '::' && '"',
  record_delimiter: ['\r\n', '\n', '\r'],
  ltrim: true,
  relax_quotes: true,
  relax_column_count: true,
  max_record_size: LIMITS.rowLength,
  ignore_last_delimiters: LIMITS.columns,
});

export function findHeader(head: string, options: ReadOptions): Header | undefined {
  if (/^\s*[[{]/.test(head) && JSON_MEMBER.test(head)) return undefined;
  const mapped = [...parseMapping(options.map).values()].filter(Boolean);
  if (mapped.length && mapped.every((column) => /^\d+$/.test(column))) return numberColumns(head);
  return recogniseRows(head) ?? searchHeader(head, options);
}

/** For a `--map` that gives positions. A header that is known, or that pandas has numbered from 0, is still no row. */
function numberColumns(head: string): Header {
  const comments = head.match(COMMENTS) ?? [];
  const text = head.slice(comments.join('').length).trimStart();
  const splits = DELIMITERS.map((delimiter) => ({ delimiter, names: readFirstRow(text, delimiter) }));
  const [widest] = splits.sort((a, b) => b.names.length - a.names.length);
  const spaced = { delimiter: ' ', names: readFirstRow(text, ' ') };
  const { delimiter, names } = widest.names.length > 1 ? widest : spaced;
  const isPandas = names.every((name, i) => name === String(i));
  const isNamed = countKnown(names, new Map()) > 1 && !names.some((name) => /^[\d.]+$/.test(name));
  // Without a header, the last comment takes its place.
  const line = comments.length + Number(isPandas || isNamed);
  const offset = comments.slice(0, line - 1).join('').length;
  return { names: isPandas ? names : names.map((_, i) => String(i + 1)), delimiter, line: line || undefined, offset };
}

function recogniseRows(head: string): Header | undefined {
  const rows = head
    .slice(0, 4096)
    .trim()
    .split(/ *[\r\n]+/, SAMPLE_ROWS);
  const known = HEADERLESS.find(({ row }) => rows.every((line) => row.test(line)));
  if (!known) return undefined;
  const delimiter = DELIMITERS.find((mark) => known.header.includes(mark))!;
  return { names: known.header.split(delimiter), delimiter, offset: 0, format: known.format };
}

/** The line and delimiter that give the most known columns. Whatever stands above it is a title. */
function searchHeader(head: string, options: ReadOptions): Header | undefined {
  const starts = head.matchAll(/^|\r\n?|\n/g).take(LIMITS.titleLines + 1);
  const mapped = parseMapping(options.map);
  const candidates = [...starts].flatMap((start, i) => {
    const offset = start.index + start[0].length;
    const text = head.slice(offset);
    const [first] = /^.*/.exec(text)!;
    // Within quotes, a name may run on to the next line, where the first delimiter then is.
    const delimiters = DELIMITERS.filter(
      (mark) => mark === ',' || first.includes(mark) || first.split('"').length === 2,
    );
    return delimiters.map((delimiter) => {
      const names = JSON_MEMBER.test(first) ? [] : readFirstRow(text, delimiter);
      return { names, delimiter, line: i + 1, offset, known: countKnown(names, mapped) };
    });
  });
  const [best] = candidates.sort((a, b) => b.known - a.known || a.line - b.line || b.names.length - a.names.length);
  // Without a header, a row of data may hold one of the words by chance.
  return best.known > 1 || (best.known && (best.line === 1 || best.names.length === 1)) ? best : undefined;
}

function countKnown(names: string[], mapped: ReadonlyMap<Field, string>): number {
  const plain = names.map(normaliseName);
  const signature = findDialect(plain)?.signature.split(' ') ?? [];
  return matchColumns(names, mapped).size + Number(plain.includes('id')) + signature.length;
}

function readFirstRow(text: string, delimiter: string): string[] {
  try {
    return (parse(text, { ...toCsvOptions(delimiter), to: 1 })[0] ?? []).map((name) => name.trim());
  } catch {
    return [];
  }
}
