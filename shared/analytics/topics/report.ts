import { type Cell, formatNumber, formatPercent, type Report, type Section } from '../../reporting/report.ts';
import { coverageCharts, impactChart } from './charts.ts';
import { describeComparison } from './findings.ts';
import {
  type TopicComparison,
  type Figures,
  type Impact,
  formatPopulation,
  type TopicImpact,
  type Topics,
} from './result.ts';

const ABOUT_IMPACT = 'A topic has a positive impact when its outcomes lie above the mean. That does not show a cause.';

export function topicsReport(result: Topics): Report {
  const { knowledge, walk, populations, overall, breakdown, notes } = result;
  const tabulateFingerprints = (i: number): number =>
    overall.figures.find((each) => each.population === i)?.fingerprints ?? 0;
  const sections = [
    ...makeSections(result, overall, ''),
    ...(breakdown ? makeSections(result, breakdown, ` within ${breakdown.within}`) : []),
  ];
  return {
    title: 'Topic coverage and impact',
    summary: [...overall.figures.map((figures) => describeComparison(result, figures)), ...notes],
    sections: [
      {
        heading: 'Data',
        text: [
          `Fingerprints are from the knowledge base ${knowledge}, by walk ${walk}.`,
          ...(overall.figures.some(({ impact }) => impact) ? [ABOUT_IMPACT] : []),
        ],
        tables: [
          {
            head: ['System', 'Of', 'With tags or text', 'With a fingerprint', 'Entities'],
            rows: populations.map(({ system, of, size, entities }, i) => [
              system,
              of,
              size,
              tabulateFingerprints(i),
              entities,
            ]),
          },
        ],
      },
      // The charts come first, and their figures follow as an appendix.
      ...sections.map((section) => ({ ...section, tables: [] })),
      ...sections.flatMap(({ heading, tables }) => (tables ? { heading: `${heading}, in numbers`, tables } : [])),
    ],
  };
}

function makeSections({ populations }: Topics, comparison: TopicComparison, scope: string): Section[] {
  const { topics, figures } = comparison;
  if (!figures.length) return [{ heading: `Coverage${scope}`, text: ['No fingerprint reaches a subcategory.'] }];
  const makeHead = (some: Figures[]): string[] => [
    'Topic',
    ...some.map((each) => formatPopulation(populations[each.population])),
  ];
  const coverage: Section = {
    heading: `Coverage${scope}`,
    charts: coverageCharts(populations, comparison),
    tables: [
      {
        head: makeHead(figures),
        rows: topics.map((topic, t) => [topic, ...figures.map((each) => formatNumber(each.coverage[t], 3))]),
      },
    ],
  };
  const rated = figures.filter((each): each is Figures & { impact: Impact } => each.impact !== undefined);
  const impact: Section = {
    heading: `Impact${scope}`,
    charts: rated.map((each) => impactChart(populations[each.population], topics, each.impact)),
    tables: [
      {
        head: makeHead(rated),
        rows: topics.map((topic, t) => [topic, ...rated.map((each) => formatInterval(each.impact.topics[t]))]),
        note: 'Shares of the total absolute impact, with 95% confidence intervals. * More than chance explains.',
      },
    ],
  };
  return rated.length ? [coverage, impact] : [coverage];
}

function formatInterval({ share, margin, significant }: TopicImpact): string {
  return `${formatPercent(share)} ± ${formatPercent(margin)}${significant ? ' *' : ''}`;
}

/** Every figure, a row for each population and topic, under a header. */
export function topicsCsv({ populations, overall, breakdown }: Topics): (Cell | undefined)[][] {
  const makeRows = ({ topics, figures }: TopicComparison, within?: string): (Cell | undefined)[][] =>
    figures.flatMap(({ population, coverage, variation, impact }) =>
      topics.map((topic, t) => {
        const { system, of } = populations[population];
        const { omega, share, margin, significant } = impact?.topics[t] ?? {};
        return [system, of, within, topic, coverage[t], variation[t], omega, share, margin, significant?.toString()];
      }),
    );
  return [
    ['system', 'of', 'within', 'topic', 'coverage', 'variation', 'omega', 'impact', 'margin', 'significant'],
    ...makeRows(overall),
    ...(breakdown ? makeRows(breakdown, breakdown.within) : []),
  ];
}
