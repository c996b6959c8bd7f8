import { formatNumber, formatP, formatPercent, type Report, type ReportTable } from '../../reporting/report.ts';
import type { Question, StrategyScore, StudyScore } from './score.ts';

const LEVELS: Record<Question, string[]> = {
  relevance: ['Strongly agree', 'Agree', 'Undecided', 'Disagree', 'Strongly disagree'],
  relatedness: ['5, related', '4', '3', '2', '1, unrelated'],
};

export function studyReport({ strategies, documents, p }: StudyScore): Report {
  const head = (first: string): string[] => [first, ...strategies.map(({ strategy }) => strategy)];
  const row = (label: string, formatCell: (score: StrategyScore) => string): string[] => [
    label,
    ...strategies.map(formatCell),
  ];
  const tabulate = (question: Question, title: string): ReportTable => ({
    head: head(title),
    rows: [
      ...LEVELS[question].map((label, i) => row(label, (score) => formatPercent(score[question].shares[i]))),
      row('4 or 5', (score) => formatPercent(score[question].positive)),
      row('Mean', (score) => formatNumber(score[question].mean, 2)),
    ],
  });
  const both = [
    row('Ratings', ({ ratings }) => formatNumber(ratings)),
    row("Pearson's correlation", ({ correlation }) => (correlation === null ? '' : formatNumber(correlation, 2))),
    row('Relevant but unrelated', ({ relevantUnrelated }) => formatPercent(relevantUnrelated)),
    row('Related but irrelevant', ({ relatedIrrelevant }) => formatPercent(relatedIrrelevant)),
  ];
  const tested = p
    ? `Paired t-test over ${documents} documents: ${formatP(p.relevance)} for relevance, ${formatP(p.relatedness)} for relatedness.`
    : 'A significance test needs two documents with ratings for both strategies.';
  return {
    title: 'User study',
    summary: [tested],
    sections: [
      {
        heading: 'Ratings',
        tables: [
          tabulate('relevance', 'Relevance'),
          tabulate('relatedness', 'Relatedness'),
          { head: head('Both questions'), rows: both },
        ],
      },
    ],
  };
}
