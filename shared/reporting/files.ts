import { stringify } from 'csv-stringify/sync';
import { escapeText } from 'entities';
import { parseHTML } from 'linkedom';
import type { JobContext } from '../analytics/job.ts';
import { type Document, type Element, renderReport } from './render.ts';
import type { Cell, Report } from './report.ts';
import { STYLE } from './style.ts';

/** One page that loads nothing and runs nothing. */
export function renderHtml(report: Report): string {
  const { document } = parseHTML('<html><body></body></html>') as unknown as {
    document: Document<Element & { outerHTML: string }>;
  };
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>${escapeText(report.title)} · Tagprint</title>
<style>html { color-scheme: light dark; background: light-dark(#f6f7f9, #0f131b); }${STYLE}</style>
${renderReport(report, document).outerHTML}
</html>
`;
}

/** Text that a spreadsheet would take for a formula is marked as text. */
export function formatCsv(rows: readonly (Cell | undefined)[][]): string {
  const asText = (text: string): string => (/^[=+\-@\t\r＝＋－＠]/.test(text) ? `'${text}` : text);
  return stringify([...rows], { cast: { string: asText } });
}

/** Saves `report.html`, and the rows, of which the first is the header, as `report.csv`. */
export async function saveReport(
  save: JobContext<unknown>['save'],
  report: Report,
  rows: readonly (Cell | undefined)[][],
): Promise<void> {
  await Promise.all([save('report.html', renderHtml(report)), save('report.csv', formatCsv(rows))]);
}
