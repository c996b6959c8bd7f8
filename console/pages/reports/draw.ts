import type { Output } from '../../../shared/api/client.ts';
import { analysisReport } from '../../../shared/reports/analysis.ts';
import { evaluationReport } from '../../../shared/reports/evaluation.ts';
import { renderReport } from '../../../shared/reports/render.ts';
import type { Report } from '../../../shared/reports/report.ts';
import { STYLE } from '../../../shared/reports/style.ts';
import { topicsReport } from '../../../shared/topics/report.ts';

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
