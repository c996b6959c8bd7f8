import { readFile } from 'node:fs/promises';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { parse } from 'csv-parse/sync';
import { parseNumber } from '../shared/importers/cells.ts';

const DELIMITERS = [',', ';', '\t'];
const CSV = { record_delimiter: ['\r\n', '\n', '\r'], ltrim: true, relax_quotes: true, relax_column_count: true };

/**
 * Reads the named columns of a small table, as a spreadsheet saves it. Blank rows are skipped, and what `read` throws
 * is reported with the file and the row.
 */
export async function readSheet<T>(path: string, columns: string[], read: (cells: string[]) => T): Promise<T[]> {
  const bytes = await readFile(path);
  const text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8').decode(bytes);
  let row = 0;
  try {
    const delimiter = DELIMITERS.find((each) => locateColumns(text.split(/[\r\n]/, 1)[0].split(each), columns));
    if (!delimiter) throw new Error(`The first row must name the columns ${columns.join(', ')}.`);
    const [header, ...rows] = parse(text, { ...CSV, delimiter });
    const places = locateColumns(header, columns)!;
    return rows.flatMap((cells, i) => {
      row = i + 2;
      if (cells.slice(header.length).some(Boolean)) throw new Error('The row has more cells than the header.');
      const wanted = places.map((place) => cells[place]?.trim() ?? '');
      if (wanted.some((cell) => cell.includes('\ufffd'))) throw new Error('Save the file as UTF-8.');
      return wanted.some(Boolean) ? [read(wanted)] : [];
    });
  } catch (error) {
    throw new Error(`${path}${row ? `, row ${row}` : ''}: ${(error as Error).message}`, { cause: error });
  }
}

/** Reads a table that has a number for each key. A row whose number is blank is skipped. */
export async function readKeyedNumbers(path: string, [keyColumn, numberColumn]: string[]): Promise<object[]> {
  const seen = new Set<string>();
  const rows = await readSheet(
    path,
    [keyColumn, numberColumn].map((name) => name.toLowerCase()),
    ([key, cell]) => {
      if (!key) throw new Error(`The ${keyColumn} is missing.`);
      if (seen.size === seen.add(key).size) throw new Error(`An earlier row has the same ${keyColumn}.`);
      const number = parseNumber(cell, numberColumn);
      return number === undefined ? [] : [{ [keyColumn]: key, [numberColumn]: number }];
    },
  );
  return rows.flat();
}

function locateColumns(header: string[], columns: string[]): number[] | undefined {
  const names = header.map((name) => name.replaceAll('"', '').trim().toLowerCase());
  const places = columns.map((column) => names.indexOf(column));
  return places.includes(-1) ? undefined : places;
}
