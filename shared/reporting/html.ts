import { escapeText } from 'entities';
import { parseHTML } from 'linkedom';
import { PALETTE } from './palette.ts';
import { type Document, type Element, renderReport } from './render.ts';
import type { Report } from './report.ts';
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
<style>html { color-scheme: light dark; background: var(--page); }${PALETTE}${STYLE}</style>
${renderReport(report, document).outerHTML}
</html>
`;
}
