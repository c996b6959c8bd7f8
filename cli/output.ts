import Table from 'cli-table3';

export type Cell = string | number | boolean | null | undefined;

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

export function printTable(head: string[], rows: Cell[][]): void {
  const table = new Table({
    head: head.map((name) => printable(name)),
    colAligns: head.map((_, i) => (rows.some((row) => isNumeric(row[i])) ? 'right' : 'left')),
    style: { head: [], border: [], compact: true },
  });
  for (const row of rows) table.push(row.map(textOf));
  console.log(table.toString());
}

const isNumeric = (cell: Cell): boolean => typeof cell === 'number' || /^\d+\.\d+$/.test(String(cell));

function textOf(cell: Cell): string {
  if (typeof cell !== 'number') return printable(String(cell ?? ''));
  return cell.toLocaleString('en', Number.isInteger(cell) ? {} : { minimumFractionDigits: 3 });
}

/** Prints `data` as JSON for programs, or lets `show` print it for people. */
export function print<T>({ json }: { json?: boolean }, data: T, show: (data: T) => void): void {
  if (json) console.log(printable(JSON.stringify(data)));
  else show(data);
}
