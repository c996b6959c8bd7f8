import * as Plot from '@observablehq/plot';
import { type Chart, formatNumber, formatPercent, MUTED, SERIES } from '../reports/report.ts';
import { type Comparison, type Impact, isClear, nameOf, type Population } from './result.ts';

/** A chart shows this many topics at most. */
const SHOWN = 25;
const LABEL_LENGTH = 26;

/** A row for each topic. Rows are numbered, since shortened names may be the same. */
function rowsFor(topics: readonly string[], shown: readonly number[]): Plot.PlotOptions {
  const labelOf = (topic: number): string =>
    topics[topic].length > LABEL_LENGTH ? `${topics[topic].slice(0, LABEL_LENGTH - 1).toWellFormed()}…` : topics[topic];
  return {
    height: 50 + 20 * shown.length,
    marginLeft: 24 + 6.5 * Math.max(...shown.map((topic) => labelOf(topic).length)),
    y: { type: 'band', label: null, domain: shown, tickFormat: labelOf, tickSize: 0, tickPadding: 10 },
  };
}

const CAPTIONS = {
  coverage: 'Summed fingerprints, as a share of the most covered topic.',
  variation: 'Coverage less its mean over all that are compared.',
};

/** With `variation`, Figures 3 and 4 of Kawase et al. The largest populations are drawn, a colour each. */
export function coverageChart(
  populations: readonly Population[],
  { topics, figures }: Comparison,
  measure: 'coverage' | 'variation',
): Chart {
  const largest = populations.toSorted((a, b) => b.size - a.size).slice(0, SERIES.length);
  const names = populations.filter((population) => largest.includes(population)).map(nameOf);
  const points = figures
    .flatMap((each) =>
      each[measure]
        .slice(0, SHOWN)
        .map((value, topic) => ({ name: nameOf(populations[each.population]), topic, value })),
    )
    .filter(({ name }) => names.includes(name));
  return {
    title: measure === 'coverage' ? 'Topic coverage' : 'Variation in topic coverage',
    caption: CAPTIONS[measure],
    plot: {
      ...rowsFor(topics, [...topics.keys()].slice(0, SHOWN)),
      x: { label: null, grid: true, zero: true, nice: true, ticks: 5 },
      color: { domain: names, range: SERIES, legend: true },
      marks: [
        Plot.ruleX([0], { stroke: MUTED }),
        Plot.ruleY(
          points,
          Plot.groupY({ x1: 'min', x2: 'max' }, { y: 'topic', x: 'value', stroke: MUTED, strokeOpacity: 0.4 }),
        ),
        // Each population lies a little lower than the one before, so that equal values all show.
        names.map((name, i) =>
          Plot.dot(
            points.filter((point) => point.name === name),
            {
              y: 'topic',
              x: 'value',
              dy: 1.5 * (i - (names.length - 1) / 2),
              fill: 'name',
              r: 3.5,
              title: ({ value }) => `${name}: ${formatNumber(value, 3)}`,
            },
          ),
        ),
      ],
    },
  };
}

/** Figures 5 and 6 of Kawase et al., for one population. */
export function impactChart(population: Population, topics: readonly string[], impact: Impact): Chart {
  const bars = impact.shares
    .map((share, topic) => ({ topic, ...share }))
    .sort((a, b) => Math.abs(b.mean) - Math.abs(a.mean))
    .slice(0, SHOWN)
    .sort((a, b) => b.mean - a.mean);
  return {
    title: `Impact on ${nameOf(population)}`,
    caption: `From ${formatNumber(impact.outcomes)} outcomes, with 95% confidence intervals. Pale bars could be chance.`,
    plot: {
      ...rowsFor(
        topics,
        bars.map(({ topic }) => topic),
      ),
      x: { label: null, grid: true, nice: true, ticks: 5, tickFormat: '+~%' },
      color: { type: 'identity' },
      marks: [
        Plot.barX(bars, {
          y: 'topic',
          x: 'mean',
          fill: ({ mean }) => SERIES[mean > 0 ? 0 : 1],
          fillOpacity: (bar) => (isClear(bar) ? 1 : 0.35),
          inset: 1,
          title: ({ mean }) => formatPercent(mean),
        }),
        Plot.ruleY(bars, { y: 'topic', x1: 'low', x2: 'high' }),
        Plot.ruleX([0], { stroke: MUTED }),
      ],
    },
  };
}
