import * as Plot from '@observablehq/plot';
import { MUTED, SERIES } from '../../reporting/palette.ts';
import { type Chart, formatNumber, formatPercent } from '../../reporting/report.ts';
import { type TopicComparison, type Impact, formatPopulation, type Population } from './result.ts';

/** A chart shows this many topics at most. */
const SHOWN = 25;
const LABEL_LENGTH = 26;
const LEGEND = 'Lines are 95% confidence intervals. Among so many topics, a pale bar could be chance.';
const BAR = { insetTop: 1, insetBottom: 1 };

/** A row for each topic. Rows are numbered, since shortened names may be the same. */
function makeTopicAxis(topics: readonly string[], shown: readonly number[]): Plot.PlotOptions {
  const formatLabel = (topic: number): string =>
    topics[topic].length > LABEL_LENGTH ? `${topics[topic].slice(0, LABEL_LENGTH - 1).toWellFormed()}…` : topics[topic];
  return {
    height: 40 + 20 * shown.length,
    marginTop: 8,
    marginBottom: 30,
    marginLeft: 24 + 6.5 * Math.max(...shown.map((topic) => formatLabel(topic).length)),
    y: { type: 'band', label: null, domain: shown, tickFormat: formatLabel, tickSize: 0, tickPadding: 10 },
  };
}

/** The largest populations are drawn, a colour each. The variation is Figures 3 and 4 of Kawase et al. */
export function coverageCharts(populations: readonly Population[], { topics, figures }: TopicComparison): Chart[] {
  const largest = figures.toSorted((a, b) => b.fingerprints - a.fingerprints).slice(0, SERIES.length);
  const drawn = figures.filter((each) => largest.includes(each));
  const names = drawn.map(({ population }) => formatPopulation(populations[population]));
  const shown = [...topics.keys()].slice(0, SHOWN);
  const series = drawn.map(({ coverage, variation }, i) =>
    shown.map((topic) => ({ name: names[i], topic, coverage: coverage[topic], variation: variation[topic] })),
  );
  const points = series.flat();
  const frame = { ...makeTopicAxis(topics, shown), color: { domain: names, range: SERIES, legend: true } };
  const makeChannels = (x: 'coverage' | 'variation'): Plot.BarXOptions & Plot.DotOptions => ({
    x,
    y: 'topic',
    fill: 'name',
    title: (point) => `${point.name}: ${formatNumber(point[x], 3)}`,
  });

  const coverage: Chart = {
    title: 'Topic coverage',
    caption: 'Summed fingerprints. Each column is scaled by its most covered topic.',
    plot: {
      ...frame,
      x: { axis: null, domain: [0, 1] },
      fx: { axis: null, domain: names },
      marks: [
        Plot.barX(shown, { x: 1, y: Plot.identity, fill: MUTED, fillOpacity: 0.1, ...BAR }),
        Plot.barX(points, { ...makeChannels('coverage'), fx: 'name', ...BAR }),
      ],
    },
  };
  const variation: Chart = {
    title: 'Variation in topic coverage',
    caption: 'Coverage less its mean over all that are compared.',
    plot: {
      ...frame,
      x: { label: null, grid: true, nice: true, ticks: 5 },
      marks: [
        Plot.ruleX([0], { stroke: MUTED }),
        Plot.ruleY(
          points,
          Plot.groupY({ x1: 'min', x2: 'max' }, { y: 'topic', x: 'variation', stroke: MUTED, strokeOpacity: 0.4 }),
        ),
        // Each population lies a little lower than the one before, so that equal values all show.
        series.map((own, i) => Plot.dot(own, { ...makeChannels('variation'), dy: i - (series.length - 1) / 2, r: 4 })),
      ],
    },
  };
  return figures.length > 1 ? [coverage, variation] : [coverage];
}

/** Figures 5 and 6 of Kawase et al., for one population. */
export function impactChart(population: Population, topics: readonly string[], impact: Impact): Chart {
  const bars = impact.topics
    .map((each, topic) => ({ topic, ...each, low: each.share - each.margin, high: each.share + each.margin }))
    .sort((a, b) => Math.abs(b.share) - Math.abs(a.share))
    .slice(0, SHOWN)
    .sort((a, b) => b.share - a.share);
  const shown = bars.map(({ topic }) => topic);
  return {
    title: `Impact on ${formatPopulation(population)}`,
    caption: `From ${formatNumber(impact.outcomes)} outcomes with a mean of ${formatNumber(impact.meanOutcome, 2)}. ${LEGEND}`,
    plot: {
      ...makeTopicAxis(topics, shown),
      x: { label: null, grid: true, nice: true, ticks: 5, tickFormat: '~%' },
      color: { type: 'identity' },
      marks: [
        Plot.barX(bars, {
          y: 'topic',
          x: 'share',
          fill: ({ share }) => SERIES[share > 0 ? 0 : 1],
          fillOpacity: ({ significant }) => (significant ? 1 : 0.3),
          ...BAR,
          title: ({ share }) => formatPercent(share),
        }),
        Plot.ruleY(bars, { y: 'topic', x1: 'low', x2: 'high', strokeOpacity: 0.7 }),
        Plot.ruleX([0], { stroke: MUTED }),
      ],
    },
  };
}
