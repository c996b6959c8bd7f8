import type { Input } from '../client/client.ts';
import type { Report } from '../shared/reporting/report.ts';
import { connect } from './connect.ts';
import { runJob } from './job.ts';
import { print, printTable, say } from './output.ts';

export interface ReportOptions {
  json?: boolean;
  out?: string;
}

/** Runs a job, saves its files, and prints its result. */
export async function runReport<Result>(
  input: Input<'startJob'>,
  options: ReportOptions,
  reportOf: (result: Result) => Report,
): Promise<void> {
  const job = await runJob<Result>(await connect(), input, options.out);
  print(options, job, ({ result }) => printReport(reportOf(result)));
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
