import * as Plot from '@observablehq/plot';
import { type Metric, METRIC_NAMES, METRICS } from './metrics.ts';
import { type Comparison, findFigures, isImpersonal } from './result.ts';
import { MUTED, SERIES } from '../../reporting/palette.ts';
import { type Chart, formatNumber } from '../../reporting/report.ts';

/** Two charts side by side are as tall as each other. */
const chooseHeight = ({ strategies }: Comparison): number => Math.max(280, 60 + 20 * strategies.length);

export function intervalChart(comparison: Comparison, metric: Metric): Chart {
  const points = comparison.strategies
    .map(({ strategy, metrics }) => ({ strategy, ...metrics[metric] }))
    .sort((a, b) => b.mean - a.mean);
  const pickColour = ({ strategy }: { strategy: string }): string => (isImpersonal(strategy) ? MUTED : SERIES[0]);
  return {
    title: `${METRICS[metric]} by strategy`,
    caption: 'Means with 95% confidence intervals. Grey strategies give everybody the same list.',
    plot: {
      height: chooseHeight(comparison) + 26,
      marginLeft: 205,
      marginBottom: 30,
      x: { label: null, grid: true, zero: true, nice: true, ticks: 5 },
      y: { label: null, domain: points.map(({ strategy }) => strategy), tickSize: 0, tickPadding: 10 },
      color: { type: 'identity' },
      marks: [
        Plot.ruleY(points, {
          y: 'strategy',
          x1: 'low',
          x2: 'high',
          stroke: pickColour,
          strokeWidth: 2,
          strokeOpacity: 0.5,
        }),
        Plot.dot(points, {
          y: 'strategy',
          x: 'mean',
          fill: pickColour,
          r: 4,
          title: ({ mean }) => formatNumber(mean, 3),
        }),
      ],
    },
  };
}

/** Figure 4 of Abel et al. */
export function winnerChart(comparison: Comparison): Chart {
  const shown = [...new Set([comparison.strategies[0].strategy, comparison.winner])];
  const bars = shown.flatMap((strategy) =>
    METRIC_NAMES.map((metric) => ({
      strategy,
      name: METRICS[metric],
      ...findFigures(comparison, strategy).metrics[metric],
    })),
  );
  return {
    title: 'The winner against the baseline',
    caption: 'Means with 95% confidence intervals.',
    plot: {
      height: chooseHeight(comparison),
      marginLeft: 52,
      marginRight: 12,
      fx: {
        label: null,
        domain: Object.values(METRICS),
        padding: 0.25,
        axis: 'bottom',
        tickFormat: (name: string) => name.replace(/^(nDCG|Recall)@.*/, '$1'),
      },
      x: { axis: null, domain: shown, padding: 0.08 },
      y: { label: null, grid: true, nice: true },
      color: { domain: shown, range: [MUTED, SERIES[0]], legend: true },
      marks: [
        Plot.barY(bars, {
          fx: 'name',
          x: 'strategy',
          y: 'mean',
          fill: 'strategy',
          title: ({ mean }) => formatNumber(mean, 3),
        }),
        Plot.ruleX(bars, { fx: 'name', x: 'strategy', y1: 'low', y2: 'high' }),
      ],
    },
  };
}

/** The baseline, and the strategies that reach the highest. */
export function warmingChart(comparisons: Comparison[], metric: Metric): Chart {
  const [baseline, ...others] = comparisons[0].strategies.map(({ strategy }) =>
    comparisons.map((comparison) => ({
      strategy,
      keep: comparison.keep,
      ...findFigures(comparison, strategy).metrics[metric],
    })),
  );
  const findPeak = (curve: { mean: number }[]): number => Math.max(...curve.map(({ mean }) => mean));
  const highest = new Set(others.toSorted((a, b) => findPeak(b) - findPeak(a)).slice(0, SERIES.length));
  const curves = [baseline, ...others.filter((curve) => highest.has(curve))];
  const points = curves.flat();
  return {
    title: METRICS[metric],
    caption: 'Means with 95% confidence intervals.',
    plot: {
      marginLeft: 52,
      marginBottom: 40,
      x: { type: 'point', label: 'Resources kept in the target', padding: 0.15 },
      y: { label: null, grid: true, zero: true, nice: true },
      color: { domain: curves.map(([{ strategy }]) => strategy), range: [MUTED, ...SERIES], legend: true },
      marks: [
        Plot.areaY(points, { x: 'keep', y1: 'low', y2: 'high', z: 'strategy', fill: 'strategy', fillOpacity: 0.12 }),
        Plot.line(points, { x: 'keep', y: 'mean', z: 'strategy', stroke: 'strategy', strokeWidth: 2 }),
        Plot.dot(points, { x: 'keep', y: 'mean', fill: 'strategy' }),
      ],
    },
  };
}
