import type { Output } from '../../../client/client.ts';
import { analysisReport } from '../../../shared/analytics/analysis/report.ts';
import { evaluationReport } from '../../../shared/analytics/evaluation/report.ts';
import { renderReport } from '../../../shared/reporting/render.ts';
import type { Report } from '../../../shared/reporting/report.ts';
import { STYLE } from '../../../shared/reporting/style.ts';
import { topicsReport } from '../../../shared/analytics/topics/report.ts';

const REPORTS: Record<string, (result: never) => Report> = {
  evaluate: evaluationReport,
  analyse: analysisReport,
  topics: topicsReport,
};

// The content security policy forbids a `style` element, but not this.
const sheet = new CSSStyleSheet();
sheet.replaceSync(STYLE);
document.adoptedStyleSheets.push(sheet);

/** A finished job's report, as its HTML file shows it. */
export function draw({ type, result }: Output<'getJob'>): HTMLElement {
  return renderReport<HTMLElement>(REPORTS[type](result as never), document);
}
