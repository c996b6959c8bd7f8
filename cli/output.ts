import Table from 'cli-table3';
import type { Report } from '../shared/reporting/report.ts';

export type TerminalCell = string | number | boolean | null | undefined;

/** Spells out control and direction characters, so that users' text cannot drive the terminal. JSON stays JSON. */
export function printable(text: string, { lines = false } = {}): string {
  return text.replaceAll(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) =>
    lines && character === '\n' ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Prints a line that may hold users' text. */
export function say(text: string): void {
  console.log(printable(text));
}

export function printTable(head: string[], rows: TerminalCell[][]): void {
  const [names, ...texts] = [head, ...rows].map((row) => row.map(formatCell));
  const table = new Table({
    head: names,
    colAligns: head.map((_, i) => (rows.some((row) => isNumeric(row[i])) ? 'right' : 'left')),
    colWidths: process.stdout.columns ? fitColumns([names, ...texts], process.stdout.columns) : [],
    wordWrap: true,
    style: { head: [], border: [], compact: true },
  });
  for (const row of texts) table.push(row);
  console.log(table.toString());
}

/** Narrows the last column, which is where prose goes, if the table is wider than the terminal. */
function fitColumns(rows: string[][], terminal: number): (number | null)[] {
  const longest = (texts: string[]): number => texts.reduce((most, { length }) => Math.max(most, length), 0);
  const columns = rows[0].map((_, i) => rows.map((row) => row[i] ?? ''));
  const prose = columns.pop()!;
  const room = columns.reduce((left, column) => left - longest(column) - 3, terminal - 4);
  // A word that did not fit would be cut, and a character may be two cells wide.
  const width = Math.max(room, 2 * longest(prose.flatMap((text) => text.split(' '))));
  return width < longest(prose) ? [...columns.map(() => null), width + 2] : [];
}

const isNumeric = (cell: TerminalCell): boolean => typeof cell === 'number' || /^[\d,]+\.\d+%?$/.test(String(cell));

function formatCell(cell: TerminalCell): string {
  if (typeof cell !== 'number') return printable(String(cell ?? ''));
  return cell.toLocaleString('en', Number.isInteger(cell) ? {} : { minimumFractionDigits: 3 });
}

/** Prints a report's text and tables, with the findings last, where they stay in view. */
export function printReport({ title, summary, sections }: Report): void {
  say(title);
  for (const { heading, text = [], tables = [] } of sections) {
    if (!text.length && !tables.length) continue;
    console.log();
    [heading, ...text].forEach(say);
    for (const { head, rows, note } of tables) {
      printTable(head, rows);
      if (note) say(note);
    }
  }
  console.log();
  summary.forEach(say);
}

/** Prints `data` as JSON for programs, or lets `show` print it for people. */
export function print<T>({ json }: { json?: boolean }, data: T, show: (data: T) => void): void {
  if (json) console.log(printable(JSON.stringify(data)));
  else show(data);
}
