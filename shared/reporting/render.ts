import * as Plot from '@observablehq/plot';
import { type Cell, type Chart, formatNumber, type Report, type Section, type ReportTable } from './report.ts';

/** As much of the DOM as a report needs, which a browser and linkedom both have. */
export interface Element {
  className: string;
  append(...children: (this | string)[]): void;
  querySelectorAll(selector: string): { forEach(visit: (found: Element) => void): void };
  setAttribute(name: string, value: string): void;
  removeAttribute(name: string): void;
  remove(): void;
}

export interface Document<E extends Element> {
  createElement(name: string): E;
}

/** An `article.report` to be styled by `STYLE`. Strings go in as text nodes, never as markup. */
export function renderReport<E extends Element>(report: Report, document: Document<E>): E {
  const element = (selector: string, ...children: (E | string)[]): E => {
    const [name, className] = selector.split('.');
    const made = document.createElement(name);
    if (className) made.className = className;
    made.append(...children);
    return made;
  };
  const paragraphs = (selector: string, texts: (string | undefined)[] = []): E[] =>
    texts.flatMap((text) => (text ? [element(selector, text)] : []));
  const group = (selector: string, members: E[]): E[] => (members.length ? [element(selector, ...members)] : []);

  const table = ({ head, rows, best, note }: ReportTable): E => {
    const isNumeric = head.map((_, i) => i > 0 && rows.every((row) => /^[-+−\d]|^$/.test(String(row[i]))));
    const cell = (name: string, value: Cell, i: number): E =>
      element(isNumeric[i] ? `${name}.number` : name, typeof value === 'number' ? formatNumber(value) : value);
    const line = (row: Cell[], r: number): E =>
      element(r === best ? 'tr.best' : 'tr', ...row.map((value, i) => cell('td', value, i)));
    const header = element('thead', element('tr', ...head.map((name, i) => cell('th', name, i))));
    const body = element('tbody', ...rows.map(line));
    const frame = element('div.table', element('table', header, body), ...paragraphs('p.note', [note]));
    // So that a keyboard can scroll it.
    frame.setAttribute('tabindex', '0');
    return frame;
  };

  const chart = ({ title, caption, plot }: Chart): E => {
    const defaults = { width: 500, height: 300, className: 'plot', ariaLabel: title };
    const drawn = Plot.plot({ ...defaults, ...plot, document } as Plot.PlotOptions) as unknown as E;
    // A strict Content-Security-Policy blocks Plot's inline style sheets, so `STYLE` has their rules.
    drawn.querySelectorAll('style').forEach((sheet) => sheet.remove());
    // To a screen reader a chart is one picture. Plot would have it say "rule" and "dot".
    drawn.querySelectorAll('g[aria-label]').forEach((mark) => mark.removeAttribute('aria-label'));
    const frame = element('div.chart', element('h3', title), drawn, ...paragraphs('p.note', [caption]));
    frame.querySelectorAll('svg.plot').forEach((svg) => svg.setAttribute('role', 'img'));
    return frame;
  };

  const section = ({ heading, text, tables = [], charts = [] }: Section): E =>
    element(
      'section',
      element('h2', heading),
      ...paragraphs('p', text),
      ...group('div.charts', charts.map(chart)),
      ...tables.map(table),
    );

  const { title, headlines = [], summary, sections, terms = {} } = report;
  // A strategy's name wraps between its parts.
  const wrapping = (name: string): (E | string)[] => name.split(/(?=[@+])/).flatMap((part) => [part, element('wbr')]);
  const tiles = headlines.map(({ value, label }) =>
    element('div.headline', element('strong', ...wrapping(value)), label),
  );
  const glossary = Object.entries(terms).flatMap(([term, meaning]) => [element('dt', term), element('dd', meaning)]);
  return element(
    'article.report',
    element('h1', title),
    ...group('div.headlines', tiles),
    ...paragraphs('p.finding', summary),
    ...sections.map(section),
    ...group('dl', glossary),
  );
}
