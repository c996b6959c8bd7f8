import { parse } from 'csv-parse/sync';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { evaluateParams } from '../../shared/analytics/evaluation/params.ts';
import { formatCsv } from '../../shared/reporting/csv.ts';
import { renderHtml } from '../../shared/reporting/html.ts';
import { corpusOf } from '../corpus.ts';
import { runSteps } from '../job.ts';
import * as Plot from '@observablehq/plot';

const MARKUP = '"></title></style></svg><script>alert(1)</script>&amp;';
const SYSTEMS = [MARKUP, '=1+1'];
const corpus = corpusOf(
  SYSTEMS.flatMap((system) =>
    ['ann', 'bob', 'cat'].flatMap((user, i) =>
      [0, 1].map((n) => ({ system, user, resource: `r${i + n}`, tag: `t${i * n}` })),
    ),
  ),
);
const evaluation = (protocol) => evaluateParams.parse({ system: MARKUP, protocol, strategies: ['foreign:tf@foreign'] });

test.each([
  ['an analysis', 'analyse', {}],
  ['an evaluation', 'evaluate', evaluation('folds')],
  ['a warming curve', 'evaluate', evaluation('warming')],
])('the page of %s has its charts, loads nothing, and shows names as text', async (_, job, params) => {
  const html = (await runSteps(job, params, corpus)).files.get('report.html');
  const { document } = parseHTML(html);
  expect(document.querySelectorAll('.chart').length).toBe(4);
  expect(document.querySelector('script, link, [src], [href], .report style')?.tagName).toBeUndefined();
  expect(document.querySelector('.report').textContent).toContain(MARKUP);
  expect(html).not.toMatch(/NaN|undefined/);
});

test("a chart's title, labels and tooltips stay text", () => {
  const marks = [Plot.dot([MARKUP], { x: 1, y: (name) => name, fill: (name) => name, title: (name) => name })];
  const charts = [{ title: MARKUP, plot: { marks, color: { legend: true }, x: { label: MARKUP } } }];
  const html = renderHtml({ title: '', summary: [], sections: [{ heading: '', charts }] });
  expect(html.replaceAll(/="[^"]*"/g, '')).not.toContain('<script');
});

test('a spreadsheet takes no text for a formula, and every number for a number', () => {
  expect(parse(formatCsv([['=1+1', '@x', '-a', 'a,"b"\n', -1]]))).toEqual([["'=1+1", "'@x", "'-a", 'a,"b"\n', '-1']]);
});
