import type { Analysis, Distribution, PairAnalysis, Statistics } from './result.ts';
import { DECADES, homogeneityChart, percentileChart, type Series } from './charts.ts';
import { MUTED, SERIES } from '../../reporting/palette.ts';
import {
  type Cell,
  formatNumber,
  formatP,
  formatPercent,
  type Report,
  type Section,
  type ReportTable,
} from '../../reporting/report.ts';

const MEASURES: [label: string, read: (statistics: Statistics) => number, digits: number][] = [
  ['People', ({ users }) => users, 0],
  ['Distinct tags', ({ distinctTags }) => distinctTags, 0],
  ['Tag assignments', ({ assignments }) => assignments, 0],
  ['Resources', ({ resources }) => resources, 0],
  ['Distinct tags per person', ({ tagsPerUser }) => tagsPerUser.mean, 1],
  ['Assignments per person', ({ assignmentsPerUser }) => assignmentsPerUser, 1],
  ['Resources per person', ({ resourcesPerUser }) => resourcesPerUser, 1],
  ['Mean entropy in bits', ({ entropy }) => entropy.mean, 2],
];

export function analysisReport(analysis: Analysis): Report {
  const { systems, aggregated, pairs, notes } = analysis;
  const series = systems.map(({ name }, i) => ({ label: name, colour: SERIES[i] }));
  const findSeries = (name: string): Series => series.find(({ label }) => label === name)!;
  const sizes = percentileChart(
    series,
    systems.map(({ tagsPerUser }) => tagsPerUser),
    { ...DECADES, label: 'Distinct tags' },
  );
  return {
    title: 'Tag-based profiles',
    headlines: pairs.slice(0, 1).flatMap(listHeadlines),
    summary: [...pairs.slice(0, 3).map(describePair), ...notes],
    sections: [
      {
        heading: 'Within each system',
        tables: [
          statisticsTable(
            systems.map(({ name }) => name),
            systems,
            aggregated,
          ),
        ],
        charts: [
          { title: 'Profile sizes', caption: 'People in order of how many distinct tags they have.', plot: sizes },
          homogeneityChart(series, analysis),
        ],
      },
      ...pairs.map((pair) => pairSection(pair, pair.systems.map(findSeries))),
    ],
  };
}

function listHeadlines({ systems, separate, aggregated, overlap }: PairAnalysis): NonNullable<Report['headlines']> {
  const gain = aggregated.entropy.mean - Math.max(...separate.map(({ entropy }) => entropy.mean));
  return [
    { value: formatNumber(aggregated.users), label: `people have tags in both ${systems.join(' and ')}` },
    { value: formatPercent(overlap.union.mean), label: "of a person's tags are in both, on average" },
    {
      value: `${gain < 0 ? '' : '+'}${formatNumber(gain, 2)} bits`,
      label: 'in the aggregated profile, over the richer system alone',
    },
  ];
}

function describePair({ systems, separate, aggregated, overlap }: PairAnalysis): string {
  const bits = ({ entropy }: Statistics): string => formatNumber(entropy.mean, 2);
  return (
    `${formatNumber(aggregated.users)} people have tags in both ${systems.join(' and ')}. On average ` +
    `${formatPercent(overlap.union.mean)} of a person's tags are in both, and their aggregated profile holds ` +
    `${bits(aggregated)} bits, against ${separate.map(bits).join(' and ')}.`
  );
}

function pairSection(
  { systems, separate, aggregated, overlap, entropyTests }: PairAnalysis,
  series: Series[],
): Section {
  const shares = [overlap.union, ...overlap.each];
  const over = [
    { label: 'Of all their tags', colour: MUTED },
    ...series.map(({ label, colour }) => ({ label: `Of those in ${label}`, colour })),
  ];
  const entropies = [aggregated, ...separate].map(({ entropy }) => entropy);
  const tests = systems.map((name, i) => `${name} (${formatP(entropyTests[i])})`).join(' and ');
  return {
    heading: `People in both ${systems.join(' and ')}`,
    tables: [
      statisticsTable(systems, separate, aggregated),
      {
        head: ['Shared tags', 'Mean', 'Median', '90th percentile'],
        rows: shares.map(({ mean, percentiles }, i) => [
          over[i].label,
          ...[mean, percentiles[50], percentiles[90]].map(formatPercent),
        ]),
      },
    ],
    charts: [
      {
        title: 'Overlap',
        caption:
          "The share of a person's tags that are in both profiles. The less they share, the more each system adds.",
        plot: percentileChart(over, shares, { label: 'Shared tags', tickFormat: '.0%', domain: [0, 1] }),
      },
      {
        title: 'Entropy before and after aggregation',
        caption: `How much a profile says about its owner. Paired t-tests of the aggregated one against ${tests}.`,
        plot: percentileChart([{ label: 'Aggregated', colour: MUTED }, ...series], entropies, {
          label: 'Bits',
          zero: true,
        }),
      },
    ],
  };
}

function statisticsTable(names: string[], separate: Statistics[], aggregated: Statistics): ReportTable {
  const columns = [...separate, aggregated];
  return {
    head: ['', ...names, 'Aggregated'],
    rows: MEASURES.map(([label, read, digits]) => [
      label,
      ...columns.map((column) => formatNumber(read(column), digits)),
    ]),
  };
}

/** A row for each system, and for each side of each pair. An empty `system` is the aggregate. */
export function analysisCsv({ systems, aggregated, pairs }: Analysis): (Cell | undefined)[][] {
  const row = (among: string, system: string, statistics: Statistics, overlap?: Distribution): (Cell | undefined)[] => [
    among,
    system,
    ...MEASURES.map(([, read]) => read(statistics)),
    overlap?.mean,
  ];
  return [
    ['Among', 'System', ...MEASURES.map(([label]) => label), 'Mean overlap'],
    ...systems.map((system) => row('everybody', system.name, system)),
    row('everybody', '', aggregated),
    ...pairs.flatMap((pair) => {
      const among = `people in ${pair.systems.join(' and ')}`;
      const sides = pair.systems.map((name, i) => row(among, name, pair.separate[i], pair.overlap.each[i]));
      return [...sides, row(among, '', pair.aggregated, pair.overlap.union)];
    }),
  ];
}
