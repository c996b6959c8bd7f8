import type { PlotOptions } from '@observablehq/plot';

/** A job's result as people read it. The HTML file, the CLI and the console all show this. Every string is plain text. */
export interface Report {
  title: string;
  /** The findings, a sentence or two each. */
  summary: string[];
  /** The few figures to remember. A page shows them large, above the findings, which must say the same. */
  headlines?: { value: string; label: string }[];
  sections: Section[];
  /** A glossary for the foot of a page. */
  terms?: Record<string, string>;
}

export interface Section {
  heading: string;
  text?: string[];
  tables?: ReportTable[];
  charts?: Chart[];
}

export type Cell = string | number;

export interface ReportTable {
  head: string[];
  rows: Cell[][];
  /** The row to emphasise. */
  best?: number;
  /** What its marks mean. */
  note?: string;
}

export interface Chart {
  title: string;
  caption?: string;
  plot: PlotOptions;
}

export function formatNumber(value: number, digits = Number.isInteger(value) ? 0 : 3): string {
  return value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

export function formatCount(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

export function formatPercent(share: number): string {
  return `${formatNumber(100 * share, 1)}%`;
}

export function formatP(p: number): string {
  return p < 0.001 ? 'p < 0.001' : `p = ${formatNumber(p, 3)}`;
}
