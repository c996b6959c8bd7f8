import { readRow, rowColumns } from '../../core/sparse-matrix.ts';
import { find, stringAt } from '../../core/strings.ts';
import { findFolksonomy } from '../../domain/corpus.ts';
import { listLiked, type Personomy } from '../../domain/personomy.ts';
import { keepRows } from '../../domain/rows.ts';
import { userResourcesArtifact, userTagsArtifact } from '../../model/counts.ts';
import { type Artifact, createLazyModel, type LazyModel, type Reuse, UnavailableArtifact } from '../../model/model.ts';
import { retrieveCandidates } from '../candidates/retrieve.ts';
import { CONTENT_ARTIFACTS } from '../content/search.ts';
import { EVERYTHING } from '../query/shortlist.ts';
import { extractFeatures } from '../ranker/extract.ts';
import { identify, isNew, loadContext } from '../signals/context.ts';
import { itemStatsArtifacts, RANKED_KINDS, type RankedKind } from '../signals/item-stats.ts';
import { loadSignals, type Situation } from '../signals/signals.ts';
import type { LabelledCandidates } from './fit.ts';
import { type HoldoutCase, selectHoldoutCases } from './holdout-cases.ts';

/** One user's candidates, from a model that never saw the user in the target, labelled by what the user really took. */
export interface TrainingExample extends LabelledCandidates {
  situation: Situation;
  kind: RankedKind;
  /** How many of the ten most popular items the user took. */
  popularHits: number;
}

/** No more than one in this many of the users who are eligible for a situation are held out at a time. */
const FOLDS = 6;
/** Each fold builds the indexes anew, so a large app gets as many folds as go through this many rows, or one. */
const MAX_ROWS = 2_000_000;
/**
 * Content is costly to index. It is trained on up to this many bytes of titles, texts and tags over all folds: the first
 * where every request reads it, and the second where only some do.
 */
const [MAX_CONTENT_BYTES, MAX_OCCASIONAL_CONTENT_BYTES] = [32 * 2 ** 20, 2 ** 20];
/** How many candidates a search adds to the pool. */
const SEARCHED = 30;

/** Rankers and their scores are built from it, and it is not stored. */
export const trainingSetArtifact: Artifact<TrainingExample[]> = {
  name: 'training-set',
  version: 1,
  scope: 'target',
  build: buildTrainingSet,
};

/** Cross-validation over users: each fold's queries go through the serving code, on a model built without that fold. */
async function buildTrainingSet(whole: LazyModel, system: string): Promise<TrainingExample[]> {
  const size = whole.corpus.folksonomies.reduce((sum, { rows }) => sum + rows.tag.length, 0);
  const { cases, share } = await selectHoldoutCases(whole, system, Math.max(1, Math.floor(MAX_ROWS / size)) / FOLDS);
  const users = [...new Set(cases.map(({ user }) => user))];
  const folds = Math.ceil(FOLDS * share);
  const reuse = await reuseAcrossFolds(whole, system, folds);
  const examples: TrainingExample[] = [];
  for (let fold = 0; fold < folds; fold++) {
    const heldOut = new Set(users.filter((_, i) => i % folds === fold));
    const others = keepRows(whole.corpus, system, (user) => !heldOut.has(user));
    const model = createLazyModel(others, () => whole.knowledge(), reuse);
    for (const one of cases) if (heldOut.has(one.user)) examples.push(...(await labelCandidates(one, model, whole)));
  }
  return examples;
}

/** Other systems are the same in every fold. So is the target's content, if no user's tags are part of it. */
async function reuseAcrossFolds(whole: LazyModel, target: string, folds: number): Promise<Reuse> {
  const { rows, catalogue } = findFolksonomy(whole.corpus, target);
  const { hasText, hasUntaggedText } = await whole.artifact(itemStatsArtifacts.resources, target);
  const assignments = rows.tag.reduce((sum, tag) => sum + Number(tag >= 0), 0);
  const textBytes = catalogue.titles.bytes.length + catalogue.texts.bytes.length;
  const bytes = (textBytes + 8 * (assignments + catalogue.tags.index.length)) * (assignments ? folds : 1);
  const hasContent = hasText && bytes <= (hasUntaggedText ? MAX_CONTENT_BYTES : MAX_OCCASIONAL_CONTENT_BYTES);
  return (artifact, system) => {
    const isContent = CONTENT_ARTIFACTS.includes(artifact);
    if (isContent && !hasContent) throw new UnavailableArtifact(`${artifact.name} is not built for training`);
    return system !== target || (isContent && !assignments) ? whole.artifact(artifact, system) : undefined;
  };
}

/** `model` lacks the user's activity in the target, and `whole` has it. */
async function labelCandidates(holdout: HoldoutCase, model: LazyModel, whole: LazyModel): Promise<TrainingExample[]> {
  const { situation, user } = holdout;
  const { query, shown } = await holdout.ask(model);
  const signals = await loadSignals(model, query);
  const relevant = await listRelevant(whole, query.system, user, shown);
  const examples: TrainingExample[] = [];
  for (const kind of RANKED_KINDS) {
    const loaded = await loadContext(signals, kind, { size: SEARCHED, selection: EVERYTHING });
    const { ids, userCounts, stats } = loaded;
    const seen = kind === 'tags' ? loaded.seen : new Set(listLiked(shown).map((id) => find(ids, id)));
    const asked = new Set(kind === 'tags' ? signals.tags.index : []);
    // An item that nobody else has may be in the model only because of this user, which would leak its label.
    const isEligible = (item: number): boolean => !seen.has(item) && (userCounts[item] > 0 || asked.has(item));
    const selection = { ...EVERYTHING, factor: (item: number) => Number(isEligible(item)) };
    const context = { ...loaded, seen, selection };
    const retrieved = await retrieveCandidates(context);
    const items = retrieved.items.filter(isEligible);
    const pool = retrieved.items.slice(0, retrieved.pool).filter(isEligible).length;
    const { values } = await extractFeatures(context, { ...retrieved, items, pool });
    // A picked tag that no index has is numbered as a new one, though the dictionary has it.
    const locate = (item: number): number => (isNew(context, item) ? find(ids, identify(context, item).id) : item);
    const labels = Uint8Array.from(items, (item) => Number(relevant[kind].has(locate(item))));
    const popular = stats.popular.filter((item) => !seen.has(item)).slice(0, 10);
    examples.push({ situation, kind, values, labels, popularHits: relevant[kind].intersection(new Set(popular)).size });
  }
  return examples;
}

/** The user's resources, and the tags that they used beyond what was shown. */
async function listRelevant(
  whole: LazyModel,
  system: string,
  user: number,
  shown: Personomy,
): Promise<Record<RankedKind, Set<number>>> {
  const uses = readRow(await whole.artifact(userTagsArtifact, system), user);
  const isUsedAgain = (tag: number): boolean =>
    uses.get(tag)! > (shown.tags.get(stringAt(whole.corpus.tags, tag)) ?? 0);
  return {
    resources: new Set(rowColumns(await whole.artifact(userResourcesArtifact, system), user)),
    tags: new Set(uses.keys().filter(isUsedAgain)),
  };
}
