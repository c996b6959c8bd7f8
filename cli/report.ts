import type { Report } from '../shared/reports/report.ts';
import { printable, printTable } from './output.ts';

/** Prints a report's text and tables, with the findings last, where they stay in view. */
export function printReport({ title, summary, sections }: Report): void {
  const say = (text: string): void => console.log(printable(text));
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
