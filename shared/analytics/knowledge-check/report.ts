import * as Plot from '@observablehq/plot';
import { SERIES } from '../../reporting/palette.ts';
import {
  type Cell,
  type Chart,
  formatNumber,
  formatPercent,
  type Report,
  type Section,
  type ReportTable,
} from '../../reporting/report.ts';
import { type Walk, WALKS } from '../../contract/choices.ts';
import type { Check } from './check.ts';
import { CUTS } from './measures.ts';

export function checkReport(check: Check): Report {
  const ranks = (table: number, level: 'roots' | 'subcategories', where: string): Section => ({
    heading: `Table ${table}: articles in ${where}`,
    text: ["Where the article's own topic ranks in the fingerprint of its text."],
    tables: [ranksTable(check, level)],
  });
  return {
    title: `Check of ${check.knowledge}`,
    summary: listFindings(check),
    sections: [
      ranks(2, 'roots', 'a root category'),
      ranks(3, 'subcategories', 'a subcategory of one'),
      {
        heading: "Table 4: the text's fingerprint against that of the article's own categories",
        text: ["Articles of 1,000 characters or more. Mismatched is the cosine with other articles' categories."],
        tables: [similarityTable(check)],
      },
      {
        heading: 'Figure 2: topics found against topics filed',
        charts: WALKS.map((walk) => confusionChart(check, walk)),
      },
    ],
  };
}

function listFindings({ heldOut, linking, walks }: Check): string[] {
  const [all] = walks.B.similarity;
  return [
    `${formatNumber(heldOut)} articles were held out of the linker's statistics.`,
    linking &&
      `Against their editors' ${formatNumber(linking.links)} links, precision is ${formatPercent(linking.precision)} and recall ${formatPercent(linking.recall)}.`,
    all &&
      `With walk B, text and categories agree with a cosine of ${formatNumber(all.cosine, 3)}, against ${formatNumber(all.mismatched, 3)} for mismatched pairs.`,
  ].filter((finding) => typeof finding === 'string');
}

function ranksTable({ walks }: Check, level: 'roots' | 'subcategories'): ReportTable {
  const columns = WALKS.map((walk) => walks[walk][level]);
  const shown = (articles: number, value: number): string => (articles ? formatNumber(value, 3) : '');
  return {
    head: ['', ...WALKS.map((walk) => `Walk ${walk}`)],
    rows: [
      ['Articles', ...columns.map(({ articles }) => articles)],
      ['Average rank', ...columns.map(({ articles, averageRank }) => shown(articles, averageRank))],
      ...CUTS.map((cut, i) => [
        `Success at ${cut}`,
        ...columns.map(({ articles, success }) => shown(articles, success[i])),
      ]),
    ],
  };
}

function similarityTable({ walks }: Check): ReportTable {
  return {
    head: ['Depth', 'Articles', ...WALKS.flatMap((walk) => [`Walk ${walk}`, 'Mismatched'])],
    rows: walks.B.similarity.map(({ depth, articles }) => [
      depth ?? 'All',
      articles,
      ...WALKS.flatMap((walk): Cell[] => {
        const row = walks[walk].similarity.find((other) => other.depth === depth);
        return row ? [row.cosine, row.mismatched] : ['', ''];
      }),
    ]),
  };
}

function confusionChart({ topics, walks }: Check, walk: Walk): Chart {
  const cells = walks[walk].confusion.flatMap(
    (row, filed) => row?.map((weight, found) => ({ filed: topics[filed], found: topics[found], weight })) ?? [],
  );
  return {
    title: `Walk ${walk}`,
    caption: "Each row is the mean fingerprint of the articles in a topic's root categories.",
    plot: {
      height: 500,
      marginLeft: 120,
      marginBottom: 120,
      x: { domain: topics, label: 'Found', tickRotate: -60 },
      y: { domain: topics, label: 'LabelledArticle under' },
      marks: [
        Plot.cell(cells, {
          x: 'found',
          y: 'filed',
          fill: SERIES[0],
          fillOpacity: 'weight',
          title: ({ weight }: { weight: number }) => formatPercent(weight),
        }),
      ],
    },
  };
}
