import { ifAvailable } from '../../model/model.ts';
import { retrieveCandidates } from '../candidates/retrieve.ts';
import { explainTag } from '../features/reasons.ts';
import type { Strategy } from '../query/strategy.ts';
import { scoreColdItems } from '../ranker/cold-items.ts';
import { hasPersonalEvidence, prepareExplanations } from '../ranker/explain.ts';
import { extractFeatures } from '../ranker/extract.ts';
import { predict, sigmoid } from '../ranker/network.ts';
import { createPriorNetwork, loadNetwork } from '../ranker/ranker.ts';
import { identify, isNew, loadContext, numberItem } from '../signals/context.ts';
import { countKnownPicks, countPicks, listFreshPicks } from '../signals/picks.ts';
import { isTrusted, loadSignals } from '../signals/signals.ts';
import { rankersArtifacts } from '../training/rankers.ts';

/** Learning to rank: retrieves candidates, and scores each by the probability that the user takes it. */
export const learned: Strategy = async (model, query, shortlist) => {
  const kind = query.kind === 'tags' ? 'tags' : 'resources';
  const [context, rankers] = await Promise.all([
    loadSignals(model, query).then((loaded) => loadContext(loaded, kind, shortlist)),
    ifAvailable(() => model.artifact(rankersArtifacts[kind], query.system)),
  ]);
  const { signals } = context;
  const candidates = await retrieveCandidates(context);
  const { items } = candidates;
  const matrix = await extractFeatures(context, candidates);
  const ranker = rankers?.[signals.situation];
  const fitted = ranker && loadNetwork(ranker, matrix);
  const network = fitted ?? createPriorNetwork(matrix.features);
  const probabilities = predict(network, matrix.values).map(sigmoid);
  const cold = await scoreColdItems(context, candidates, probabilities);

  // Picked tags are a request: a resource that has more of them comes first, whatever its probability.
  const [matches, maxPicks] = kind === 'resources' ? [countPicks(signals, items), countKnownPicks(signals)] : [[], 0];
  // Only a fitted ranker knows when popularity alone is the better bet.
  const offersPopular = fitted && candidates.isPersonalised;
  items.forEach((item, row) => {
    if (kind === 'tags' && !isTrusted(signals, item)) return;
    if (!cold.has(item) && !offersPopular && !hasPersonalEvidence(matrix, row)) return;
    const { picks, weight } = matches[row] ?? { picks: 0, weight: 1 };
    const score = (picks + weight * (cold.has(item) ? cold.score(item) : probabilities[row])) / (maxPicks + 1);
    if (isNew(context, item)) shortlist.offerNew(identify(context, item).id, score);
    else shortlist.offer(item, score);
  });

  const explain = await prepareExplanations(context, network, matrix);
  return (entry) => {
    const item = numberItem(context, entry);
    if (cold.has(item))
      return [...listFreshPicks(signals, item).map((tag) => explainTag(query, tag)), ...cold.explain(item)];
    const row = items.indexOf(item);
    return explain(item, row, matches[row]?.picks > 0);
  };
};
