import { sumOverRow, withDense } from '../../core/sparse-vector.ts';
import { sizeOf } from '../../core/strings.ts';
import { ifAvailable } from '../../model/model.ts';
import { retrieveCandidates } from '../candidates/retrieve.ts';
import { explainTag } from '../features/reasons.ts';
import type { Strategy } from '../query/strategy.ts';
import { hasPersonalEvidence, prepareExplanations } from '../ranker/explain.ts';
import { extractFeatures } from '../ranker/extract.ts';
import { predict, sigmoid } from '../ranker/network.ts';
import { createPriorNetwork, loadNetwork } from '../ranker/ranker.ts';
import { type Context, identify, isNew, loadContext, numberItem } from '../signals/context.ts';
import { loadSignals } from '../signals/signals.ts';
import { rankersArtifacts } from '../training/rankers.ts';

/** Learning to rank: retrieves candidates, and scores each by the probability that the user takes it. */
export const learned: Strategy = async (model, query, shortlist) => {
  const kind = query.kind === 'tags' ? 'tags' : 'resources';
  const [context, rankers] = await Promise.all([
    loadSignals(model, query).then((signals) => loadContext(signals, kind, shortlist)),
    ifAvailable(() => model.artifact(rankersArtifacts[kind], query.system)),
  ]);
  const candidates = await retrieveCandidates(context);
  const { items } = candidates;
  const matrix = await extractFeatures(context, candidates);
  const ranker = rankers?.[context.signals.situation];
  const fitted = ranker && loadNetwork(ranker, matrix);
  const network = fitted ?? createPriorNetwork(matrix.features);

  // Picked tags are a request: a resource that has more of them comes first, whatever its probability.
  const picks = kind === 'resources' ? countPicks(context, items) : { asked: 0, had: [] };
  // Only a fitted ranker knows when popularity alone is the better bet.
  const offersPopular = fitted && candidates.isPersonalised;
  predict(network, matrix.values).forEach((logOdds, row) => {
    if (!offersPopular && !hasPersonalEvidence(matrix, row)) return;
    const score = ((picks.had[row] ?? 0) + sigmoid(logOdds)) / (picks.asked + 1);
    if (isNew(context, items[row])) shortlist.offerNew(identify(context, items[row]).id, score);
    else shortlist.offer(items[row], score);
  });

  const explain = await prepareExplanations(context, network, matrix);
  return (entry) => {
    const item = numberItem(context, entry);
    const row = items.indexOf(item);
    const freshPicks = kind === 'resources' ? listFreshPicks(context, item) : [];
    return [...freshPicks.map((tag) => explainTag(query, tag)), ...explain(item, row, picks.had[row] > 0)];
  };
};

/** How many picked tags there are that some resource has, and how many of them each resource has. */
function countPicks(context: Context, resources: number[]): { asked: number; had: number[] } {
  const { indexes, query, picked, newTags, size } = context.signals;
  const newPicks = query.picked.filter((tag) => newTags.includes(tag));
  const had = withDense(picked, size, (dense) =>
    resources.map((item) => sumOverRow(indexes.resourceTags, item, dense) + listFreshPicks(context, item).length),
  );
  const onFresh = newPicks.filter((tag) => query.fresh.some(({ tags }) => tags?.includes(tag)));
  return { asked: picked.index.length + onFresh.length, had };
}

/** The picked tags of a resource that is newer than the model, and so is in no index. */
function listFreshPicks(context: Context, item: number): string[] {
  if (!isNew(context, item)) return [];
  const { fresh, picked } = context.signals.query;
  return picked.filter((tag) => fresh[item - sizeOf(context.ids)].tags?.includes(tag));
}
