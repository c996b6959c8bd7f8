import { stringify } from 'csv-stringify/sync';
import type { Cell } from './report.ts';

/** Text that a spreadsheet would take for a formula is marked as text. */
export function formatCsv(rows: readonly (Cell | undefined)[][]): string {
  const asText = (text: string): string => (/^[=+\-@\t\r＝＋－＠]/.test(text) ? `'${text}` : text);
  return stringify([...rows], { cast: { string: asText } });
}
