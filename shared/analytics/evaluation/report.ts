import { DEPTH, METRIC_NAMES, METRICS } from './metrics.ts';
import { ALPHA, type Comparison, DECIDING_METRIC, type Evaluation } from './result.ts';
import { intervalChart, warmingChart, winnerChart } from './charts.ts';
import { sortBestFirst, describeColdStart, DECIDING, listHeadlines, KINDS, describeWarming } from './findings.ts';
import {
  type Cell,
  formatNumber,
  formatPercent,
  type Report,
  type Section,
  type ReportTable,
} from '../../reporting/report.ts';

const TERMS = {
  Hit: 'An item in the list that the person really went on to use.',
  MRR: 'The mean of 1 over the rank of the first hit.',
  'S@k': 'The share of people with a hit in their top k.',
  'P@k': 'The share of the top k that are hits.',
  'nDCG@10': 'Counts a hit for more the higher it stands, and is 1 for a perfect top 10. It picks the winner.',
  Recall: "The share of a person's items that their list holds.",
  Coverage: "The share of all items that are in somebody's top 10.",
  'source:scheme@basis': "A profile of the source's tags, weighed by the scheme over the basis's assignments.",
  'own, crowd': "The person's tags in the target, and everybody's there.",
  'foreign, all': "The person's tags in other systems, and everywhere.",
  '+similar, +rules': 'Adds tags that are spelt alike, or that other people use along with these.',
};

export function evaluationReport(evaluation: Evaluation): Report {
  const { params, comparisons, notes } = evaluation;
  const byKind = [...Map.groupBy(comparisons, ({ kind }) => kind).values()];
  return {
    title: `Cold start in ${params.system}, from ${params.from.join(', ')}`,
    headlines: byKind.flatMap(([cold]) => listHeadlines(cold)),
    summary: [...byKind.map((own) => [describeColdStart(own[0]), ...describeWarming(own)].join(' ')), ...notes],
    sections: [
      ...byKind.flatMap((own) => (params.protocol === 'warming' ? warmingSections(own) : [coldSection(own[0])])),
      methodSection(evaluation),
    ],
    terms: TERMS,
  };
}

function coldSection(comparison: Comparison): Section {
  return {
    heading: `${KINDS[comparison.kind]}, for ${formatNumber(comparison.people)} people`,
    tables: [tabulate(comparison)],
    charts: [intervalChart(comparison, DECIDING_METRIC), winnerChart(comparison)],
  };
}

function warmingSections(comparisons: Comparison[]): Section[] {
  const kind = KINDS[comparisons[0].kind];
  return [
    {
      heading: `${kind}, as people warm up`,
      text: ['Each point scores those who have more resources than they keep, so compare strategies within a point.'],
      charts: [warmingChart(comparisons, DECIDING_METRIC), warmingChart(comparisons, 'mrr')],
    },
    ...comparisons.map((comparison) => ({
      heading: `${kind}, for ${formatNumber(comparison.people)} people who keep ${comparison.keep}`,
      tables: [tabulate(comparison)],
    })),
  ];
}

function tabulate(comparison: Comparison): ReportTable {
  const { strategies, winner } = comparison;
  const [baseline] = strategies;
  const rows = sortBestFirst(comparison).map(({ strategy, metrics, coverage }) => {
    const { mean, pBaseline, pWinner } = metrics[DECIDING_METRIC];
    const side = mean > baseline.metrics[DECIDING_METRIC].mean ? 'better' : 'worse';
    return [
      strategy,
      ...METRIC_NAMES.map((metric) => formatNumber(metrics[metric].mean, 3)),
      formatPercent(coverage),
      strategy === baseline.strategy ? 'baseline' : pBaseline < ALPHA ? side : 'level',
      strategy === winner ? 'winner' : pWinner < ALPHA ? 'worse' : 'level',
    ];
  });
  return {
    head: ['Strategy', ...Object.values(METRICS), 'Coverage', 'vs baseline', 'vs winner'],
    rows,
    best: 0,
    note: `In order of ${DECIDING}. "Level" means that a paired t-test on it finds no difference at α = ${ALPHA}.`,
  };
}

function methodSection({ params, peopleInBoth, rules, dataHash }: Evaluation): Section {
  const protocols = {
    'leave-one-out': 'One person at a time loses everything that they did in the target.',
    folds: `Each of ${params.folds} folds in turn loses everything that it did in the target, and the model is built without that.`,
    warming: `Each of ${params.folds} folds in turn loses all but its first resources in the target, and the model is built without that.`,
  };
  const sample = peopleInBoth > params.sample ? `, and a sample of ${formatNumber(params.sample)} is scored` : '';
  return {
    heading: 'Method',
    text: [
      `${formatNumber(peopleInBoth)} people are in both the target and a foreign system${sample}. ${protocols[params.protocol]} ` +
        `Lists of ${DEPTH} are scored against what was taken out.`,
      ...rules.map(({ system, support, count }) =>
        count
          ? `Rules from ${system} with a support of ${support} or more: ${formatNumber(count)}.`
          : `No rule from ${system} reaches a support of ${support}, so +rules adds nothing from it. Try a lower one in the options.`,
      ),
      `Seed ${params.seed}, options ${JSON.stringify(params.options)}, data SHA-256 ${dataHash}.`,
    ],
  };
}

/** A row for each figure. */
export function evaluationCsv({ comparisons }: Evaluation): (Cell | undefined)[][] {
  const rows = comparisons.flatMap(({ kind, keep, people, strategies }) =>
    strategies.flatMap(({ strategy, metrics, coverage }) => [
      ...METRIC_NAMES.map((metric) => {
        const { mean, low, high, pBaseline, pWinner } = metrics[metric];
        return [kind, keep, people, strategy, metric, mean, low, high, pBaseline, pWinner];
      }),
      [kind, keep, people, strategy, 'coverage', coverage, '', '', '', ''],
    ]),
  );
  return [['kind', 'keep', 'people', 'strategy', 'metric', 'mean', 'low', 'high', 'pBaseline', 'pWinner'], ...rows];
}
