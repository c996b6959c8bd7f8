import { tagsArtifact } from '../../../model/names.ts';
import type { Strategy } from '../../query/strategy.ts';
import { chosenOf, poolOf, roughScores } from './candidates.ts';
import { evidenceOf } from './evidence.ts';
import { featuresOf, isPersonal } from './features.ts';
import { rankersArtifacts } from './parts.ts';
import { chanceOf, logOddsOf, priorRanker } from './ranker.ts';
import { groundsOf, reasonsFor } from './reasons.ts';
import { type Reading, readingOf } from './signals.ts';
import { spacesOf } from './spaces.ts';
import { stockOf } from './stock.ts';
import { withDense } from './vector.ts';
import { sumRow } from './weights.ts';

/** Ranks resources or tags by the chance that the person takes to them, as learned from the app's own activity. */
export const learned: Strategy = async (model, query, shortlist) => {
  const kind = query.kind === 'tags' ? 'tags' : 'resources';
  const [spaces, stock, names, rankers] = await Promise.all([
    spacesOf(model, query.system),
    stockOf(model, query.system, kind),
    model.artifact(tagsArtifact),
    model.artifact(rankersArtifacts[kind], query.system),
  ]);
  const evidence = await evidenceOf(model, spaces, query);
  const reading = readingOf(spaces, evidence);
  const { selection } = shortlist;
  const newTags = kind === 'tags' ? evidence.newTags : new Map<number, string>();
  const factor = (item: number): number =>
    newTags.has(item) ? selection.factorOfNew(newTags.get(item)!) : selection.factor(item);
  const rough = roughScores(reading, stock);
  const pool = poolOf(reading, stock, rough);
  const items = [...new Set([...pool, ...chosenOf(reading, stock, rough, shortlist.size, { ...selection, factor })])];
  const features = featuresOf(reading, stock, { items, pool: pool.length });
  const fitted = rankers[evidence.situation];
  const ranker = fitted ?? priorRanker(features.priors);
  // Only a fitted ranker knows when popularity alone is the better bet.
  const offersPopular = fitted && rough.index.length > 0;
  const chances = logOddsOf(ranker, features.values).map(chanceOf);
  const scores = kind === 'resources' ? byPicks(reading, items, chances) : chances;
  scores.forEach((score, row) => {
    if (!offersPopular && !isPersonal(features, row)) return;
    const name = newTags.get(items[row]);
    if (name === undefined) shortlist.offer(items[row], score);
    else shortlist.offerNew(name, score);
  });

  return (entry) => {
    const row = items.findIndex((item) => item === entry.item || newTags.get(item) === entry.id);
    return reasonsFor(groundsOf(ranker, features, row), entry, query, reading, names);
  };
};

/** Picked tags are a request: a resource that bears more of them comes first, whatever its chance. */
function byPicks({ spaces, evidence: { picked, extent } }: Reading, resources: number[], chances: number[]): number[] {
  return withDense(picked, extent, (dense) =>
    resources.map((item, i) => (sumRow(spaces.borne, item, dense) + chances[i]) / (picked.index.length + 1)),
  );
}
