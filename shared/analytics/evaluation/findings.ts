import { METRICS } from './metrics.ts';
import { ALPHA, type Comparison, DECIDING_METRIC, findFigures, isImpersonal, type StrategyFigures } from './result.ts';
import { formatNumber, formatP, type Report } from '../../reporting/report.ts';

export const DECIDING = METRICS[DECIDING_METRIC];
export const KINDS = { resources: 'Resources', tags: 'Tags' };

const getScore = ({ metrics }: StrategyFigures): number => metrics[DECIDING_METRIC].mean;

export function sortBestFirst({ strategies }: Comparison): StrategyFigures[] {
  return strategies.toSorted((a, b) => getScore(b) - getScore(a));
}

/** The winner, and the best non-personalised strategy, which is what a site has without Tagprint. */
function listContenders(comparison: Comparison): StrategyFigures[] {
  const rival = sortBestFirst(comparison).find(({ strategy }) => isImpersonal(strategy))!;
  return [findFigures(comparison, comparison.winner), rival];
}

export function listHeadlines(comparison: Comparison): NonNullable<Report['headlines']> {
  const { kind, winner } = comparison;
  const [best, rival] = listContenders(comparison);
  if (getScore(best) === 0) return [];
  const against = best === rival ? '' : `, against ${formatNumber(getScore(rival), 3)} with one list for everybody`;
  return [
    { value: winner, label: `recommends the best ${kind} to newcomers` },
    { value: formatNumber(getScore(best), 3), label: `is its ${DECIDING}${against}` },
  ];
}

/** Compares the winner with the best non-personalised strategy, by a paired t-test. */
export function describeColdStart(comparison: Comparison): string {
  const kind = KINDS[comparison.kind];
  const [best, rival] = listContenders(comparison);
  if (getScore(best) === 0)
    return `${kind}: no strategy found anything in its top 10, so the data is too thin to choose by.`;
  const lead = `${kind}: ${best.strategy} is best, with an ${DECIDING} of ${formatNumber(getScore(best), 3)}`;
  if (best === rival) return `${lead}. It gives everybody the same list, and no personal strategy here beats it.`;
  const p = rival.metrics[DECIDING_METRIC].pWinner;
  return (
    `${lead}, against ${formatNumber(getScore(rival), 3)} for ${rival.strategy}, which gives everybody the same list. ` +
    `The gain ${p < ALPHA ? 'is significant' : 'could be chance'} (${formatP(p)}).`
  );
}

/** Names the winner at each later point of one kind's warming curve. */
export function describeWarming(comparisons: Comparison[]): string[] {
  const warm = comparisons.filter((point) => point.keep > 0 && getScore(sortBestFirst(point)[0]) > 0);
  if (!warm.length) return [];
  const list = new Intl.ListFormat('en-GB');
  const leads = Array.from(
    Map.groupBy(warm, ({ winner }) => winner),
    ([winner, points]) => `${winner} leads at ${list.format(points.map(({ keep }) => `${keep}`))}`,
  );
  return [`By how many resources people already have, ${leads.join('; ')}.`];
}
