import { rowColumns, readRow } from '../../../core/sparse-matrix.ts';
import { find, stringAt } from '../../../core/strings.ts';
import { findFolksonomy } from '../../../domain/corpus.ts';
import { likedIn } from '../../../domain/personomy.ts';
import { keepRows } from '../../../domain/rows.ts';
import { userResourcesArtifact, userTagsArtifact } from '../../../model/counts.ts';
import { type LazyModel, createLazyModel } from '../../../model/model.ts';
import { poolOf, roughScores } from './candidates.ts';
import { evidenceOf, type Situation } from './evidence.ts';
import { featuresOf } from './features.ts';
import type { Example } from './ranker.ts';
import { type Scene, scenesOf } from './scenes.ts';
import { readingOf } from './signals.ts';
import { spacesOf } from './spaces.ts';
import { RANKED_KINDS, type RankedKind, stockOf } from './stock.ts';

/** One person's candidates, made as if the target had never seen the person, with what they really took to. */
export interface Lesson extends Example {
  situation: Situation;
  kind: RankedKind;
  priors: number[];
  /** How many of the ten most popular items the person took to. */
  popularHits: number;
}

/** No more than one in this many of the people fit for a situation are held out at a time. */
const FOLDS = 6;
/** Each fold builds the spaces anew, so a large app gets as many folds as go through this many rows, or one. */
const MAX_ROWS = 2_000_000;

/** Plays the situations that requests come in through the code that serves them. */
export async function rehearse(source: LazyModel, system: string): Promise<Lesson[]> {
  const size = source.corpus.folksonomies.reduce((sum, { rows }) => sum + rows.tag.length, 0);
  const { scenes, share } = await scenesOf(source, system, Math.max(1, Math.floor(MAX_ROWS / size)) / FOLDS);
  const people = [...new Set(scenes.map(({ user }) => user))];
  const folds = Math.ceil(FOLDS * share);
  const lessons: Lesson[] = [];
  for (let fold = 0; fold < folds; fold++) {
    const hidden = new Set(people.filter((_, i) => i % folds === fold));
    const others = keepRows(source.corpus, system, (user) => !hidden.has(user));
    const model = createLazyModel(others, () => source.knowledge());
    for (const scene of scenes) if (hidden.has(scene.user)) lessons.push(...(await play(scene, model, source)));
  }
  return lessons;
}

/** `model` lacks the person's activity in the target, and `whole` has it. */
async function play({ situation, user, query, shown }: Scene, model: LazyModel, whole: LazyModel): Promise<Lesson[]> {
  const { system } = query;
  const spaces = await spacesOf(model, system);
  const evidence = await evidenceOf(whole, spaces, query);
  const asked = new Set(evidence.tags.index);
  const seen = {
    resources: new Set(likedIn(shown).map((id) => find(findFolksonomy(whole.corpus, system).resources, id))),
    tags: evidence.seen.tags,
  };
  const uses = readRow(await whole.artifact(userTagsArtifact, system), user);
  const isUsedAgain = (tag: number): boolean =>
    uses.get(tag)! > (shown.tags.get(stringAt(whole.corpus.tags, tag)) ?? 0);
  const taken = {
    resources: new Set(rowColumns(await whole.artifact(userResourcesArtifact, system), user)),
    tags: new Set(uses.keys().filter(isUsedAgain)),
  };
  const reading = readingOf(spaces, { ...evidence, seen });
  const stocks = await Promise.all(RANKED_KINDS.map((kind) => stockOf(model, system, kind)));
  return stocks.map((stock) => {
    const { kind, commonest } = stock;
    const { holders } = spaces[kind];
    // An item that nobody else has may be in the model only because of this person, which would give it away.
    const isFair = (item: number): boolean => holders[item] > 0 || (kind === 'tags' && asked.has(item));
    const items = poolOf(reading, stock, roughScores(reading, stock)).filter(isFair);
    const { values, priors } = featuresOf(reading, stock, { items, pool: items.length });
    const labels = Uint8Array.from(items, (item) => Number(taken[kind].has(item)));
    const popular = commonest.filter((item) => !seen[kind].has(item)).slice(0, 10);
    return { situation, kind, values, priors, labels, popularHits: taken[kind].intersection(new Set(popular)).size };
  });
}
