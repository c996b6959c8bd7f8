import * as Plot from '@observablehq/plot';
import type { Analysis, Distribution } from './result.ts';
import type { Chart } from '../../reporting/report.ts';

/** Series are numbered, so that no system's name can be mistaken for another's, or for "Aggregated". */
export interface Series {
  label: string;
  colour: string;
}

/** A logarithmic axis with a line at each power of ten. */
export const DECADES: Plot.ScaleOptions = { type: 'log', ticks: 3, tickFormat: '~s' };

function makeLegend(series: Series[]): Plot.ScaleOptions {
  const [domain, range] = [[...series.keys()], series.map(({ colour }) => colour)];
  return { type: 'categorical', domain, range, legend: true, tickFormat: (i: number) => series[i].label };
}

export function percentileChart(
  series: Series[],
  distributions: Distribution[],
  y: Plot.ScaleOptions,
): Plot.PlotOptions {
  const points = distributions.flatMap(({ percentiles }, i) => percentiles.map((value, x) => ({ x, value, i })));
  return {
    marginTop: 28,
    marginBottom: 40,
    marginLeft: 48,
    x: { label: 'People, by percentile' },
    y: { grid: true, nice: true, ...y },
    color: makeLegend(series),
    marks: [Plot.line(points, { x: 'x', y: 'value', z: 'i', stroke: 'i', strokeWidth: 2 })],
  };
}

export function homogeneityChart(series: Series[], { systems }: Analysis): Chart {
  const points = systems.flatMap(({ homogeneity }, i) => homogeneity.map((point) => ({ ...point, i })));
  return {
    title: 'Homogeneity',
    caption: 'How many tags occur in exactly so many profiles.',
    plot: {
      marginTop: 28,
      marginBottom: 40,
      marginLeft: 48,
      inset: 6,
      x: { ...DECADES, label: 'Profiles with the tag' },
      y: { ...DECADES, label: 'Tags', grid: true },
      color: makeLegend(series),
      marks: [Plot.dot(points, { x: 'profiles', y: 'tags', fill: 'i', r: 2.5, fillOpacity: 0.75 })],
    },
  };
}
