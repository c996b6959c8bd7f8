import { type Cell, formatNumber, formatPercent, type Report, type Section } from '../reports/report.ts';
import { coverageChart, impactChart } from './charts.ts';
import { type Comparison, type Figures, type Impact, isClear, nameOf, type Topics } from './result.ts';

export function topicsReport(result: Topics): Report {
  const { knowledge, walk, populations, overall, breakdown, notes } = result;
  const fingerprintsOf = (i: number): number =>
    overall.figures.find((each) => each.population === i)?.fingerprints ?? 0;
  const sections = [
    ...sectionsOf(result, overall, ''),
    ...(breakdown ? sectionsOf(result, breakdown, ` within ${breakdown.within}`) : []),
  ];
  return {
    title: 'Topic coverage and impact',
    summary: [...overall.figures.map((figures) => findingOf(result, figures)), ...notes],
    sections: [
      {
        heading: 'Data',
        text: [`Fingerprints are from the knowledge base ${knowledge}, by walk ${walk}.`],
        tables: [
          {
            head: ['System', 'Of', 'With tags or text', 'With a fingerprint'],
            rows: populations.map(({ system, of, size }, i) => [system, of, size, fingerprintsOf(i)]),
          },
        ],
      },
      ...sections.map((section) => ({ ...section, tables: [] })),
      ...sections.flatMap(({ heading, tables }) => (tables ? { heading: `${heading}, in numbers`, tables } : [])),
    ],
  };
}

function findingOf({ populations, overall }: Topics, { population, coverage, variation, impact }: Figures): string {
  const highest = (values: number[]): string => overall.topics[values.indexOf(Math.max(...values))];
  const [most, apart] = [highest(coverage), highest(variation)];
  const isApart = apart !== most && variation.some((value) => value > 0);
  const sentences = [`${nameOf(populations[population])} cover ${most} most.`];
  if (isApart) sentences.push(`${apart} is furthest above the mean.`);
  for (const [sign, word] of [
    [1, 'higher'],
    [-1, 'lower'],
  ] as const) {
    const shares = impact?.shares.map((share) => (isClear(share) ? sign * share.mean : 0)) ?? [];
    if (shares.some((share) => share > 0)) sentences.push(`${highest(shares)} goes most with ${word} outcomes.`);
  }
  return sentences.join(' ');
}

function sectionsOf({ populations }: Topics, comparison: Comparison, scope: string): Section[] {
  const { topics, figures } = comparison;
  if (!figures.length) return [{ heading: `Coverage${scope}`, text: ['No fingerprint reaches a subcategory.'] }];
  const headOf = (some: Figures[]): string[] => ['Topic', ...some.map((each) => nameOf(populations[each.population]))];
  const measures = figures.length > 1 ? (['coverage', 'variation'] as const) : (['coverage'] as const);
  const coverage: Section = {
    heading: `Coverage${scope}`,
    charts: measures.map((measure) => coverageChart(populations, comparison, measure)),
    tables: [
      {
        head: headOf(figures),
        rows: topics.map((topic, t) => [topic, ...figures.map((each) => formatNumber(each.coverage[t], 3))]),
      },
    ],
  };
  const rated = figures.filter((each): each is Figures & { impact: Impact } => each.impact !== undefined);
  const impact: Section = {
    heading: `Impact${scope}`,
    text: [
      'A topic has a positive impact when the outcomes that go with it lie above the mean. That does not show a cause.',
    ],
    charts: rated.map((each) => impactChart(populations[each.population], topics, each.impact)),
    tables: [
      {
        head: headOf(rated),
        rows: topics.map((topic, t) => [topic, ...rated.map((each) => intervalOf(each.impact, t))]),
        note: 'Shares of the total absolute impact, with 95% confidence intervals, each taken on its own.',
      },
    ],
  };
  return rated.length ? [coverage, impact] : [coverage];
}

function intervalOf({ shares }: Impact, topic: number): string {
  const { mean, high } = shares[topic];
  return `${formatPercent(mean)} ± ${formatPercent(high - mean)}`;
}

/** Every figure, a row for each population and topic, under a header. */
export function topicsRows({ populations, overall, breakdown }: Topics): (Cell | undefined)[][] {
  const rowsOf = ({ topics, figures }: Comparison, within?: string): (Cell | undefined)[][] =>
    figures.flatMap(({ population, coverage, variation, impact }) =>
      topics.map((topic, t) => {
        const { system, of } = populations[population];
        const { mean, low, high } = impact?.shares[t] ?? {};
        return [system, of, within, topic, coverage[t], variation[t], impact?.omega[t], mean, low, high];
      }),
    );
  return [
    ['system', 'of', 'within', 'topic', 'coverage', 'variation', 'omega', 'impact', 'low', 'high'],
    ...rowsOf(overall),
    ...(breakdown ? rowsOf(breakdown, breakdown.within) : []),
  ];
}
