import { DEPTH, METRIC_NAMES, METRICS } from '../evaluation/metrics.ts';
import {
  ALPHA,
  type Comparison,
  DECIDING_METRIC,
  type Evaluation,
  figuresOf,
  isImpersonal,
} from '../evaluation/result.ts';
import { intervalChart, warmingChart, winnerChart } from './evaluation-charts.ts';
import { type Cell, formatNumber, formatP, formatPercent, type Report, type Section, type Table } from './report.ts';

const DECIDING = METRICS[DECIDING_METRIC];
const KINDS = { resources: 'Resources', tags: 'Tags' };

export function evaluationReport(evaluation: Evaluation): Report {
  const { params, comparisons, notes } = evaluation;
  const byKind = [...Map.groupBy(comparisons, ({ kind }) => kind).values()];
  return {
    title: `Cold start in ${params.system}, from ${params.from.join(', ')}`,
    summary: [...comparisons.filter(({ keep }) => keep === 0).map(findingOf), ...notes],
    sections: [
      ...byKind.flatMap((own) => (params.protocol === 'warming' ? warmingSections(own) : [coldSection(own[0])])),
      methodSection(evaluation),
    ],
  };
}

/** Is a personal list better than the best one that is the same for everybody? */
function findingOf(comparison: Comparison): string {
  const { kind, winner, strategies } = comparison;
  const best = figuresOf(comparison, winner).metrics[DECIDING_METRIC];
  const [rival] = strategies
    .filter(({ strategy }) => isImpersonal(strategy))
    .map(({ strategy, metrics }) => ({ strategy, ...metrics[DECIDING_METRIC] }))
    .sort((a, b) => b.mean - a.mean);
  if (best.mean === 0)
    return `${KINDS[kind]}: no strategy found anything in its top 10, so the data is too thin to choose by.`;
  const lead = `${KINDS[kind]}: ${winner} is best, with an ${DECIDING} of ${formatNumber(best.mean, 3)}`;
  if (isImpersonal(winner)) return `${lead}. It gives everybody the same list, and no personal strategy here beats it.`;
  const verdict = rival.pWinner < ALPHA ? 'is significant' : 'could be chance';
  return (
    `${lead}, against ${formatNumber(rival.mean, 3)} for ${rival.strategy}, which gives everybody the same list. ` +
    `The gain ${verdict} (${formatP(rival.pWinner)}).`
  );
}

function coldSection(comparison: Comparison): Section {
  return {
    heading: `${KINDS[comparison.kind]}, for ${formatNumber(comparison.people)} people`,
    tables: [tableOf(comparison)],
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
      tables: [tableOf(comparison)],
    })),
  ];
}

function tableOf({ strategies, winner }: Comparison): Table {
  const baseline = strategies[0].metrics[DECIDING_METRIC].mean;
  const rows = strategies.map(({ strategy, metrics, coverage }, i) => {
    const { mean, pBaseline, pWinner } = metrics[DECIDING_METRIC];
    const side = mean > baseline ? 'better' : 'worse';
    return [
      strategy,
      ...METRIC_NAMES.map((metric) => formatNumber(metrics[metric].mean, 3)),
      formatPercent(coverage),
      i === 0 ? '' : pBaseline < ALPHA ? side : 'level',
      strategy === winner ? 'winner' : pWinner < ALPHA ? 'worse' : 'level',
    ];
  });
  return {
    head: ['Strategy', ...Object.values(METRICS), 'Coverage', 'vs baseline', 'vs winner'],
    rows,
    best: strategies.findIndex(({ strategy }) => strategy === winner),
    note: `The first row is the baseline. "Level" means that a paired t-test on ${DECIDING} finds no difference at α = ${ALPHA}.`,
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
          : `No rule from ${system} reaches a support of ${support}, so +rules adds nothing from it. Try a lower support.`,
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
