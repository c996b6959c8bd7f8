import { columnsOf } from '../../arrays/sparse.ts';
import { find } from '../../arrays/strings.ts';
import { folksonomyOf } from '../../folksonomy/corpus.ts';
import { keepRows } from '../../folksonomy/rows.ts';
import { resourceTagsPart, userResourcesPart, userTagsPart } from '../../model/counts.ts';
import { type Source, sourceOf } from '../../model/model.ts';
import { candidatesOf } from './candidates.ts';
import { evidenceOf, type Situation } from './evidence.ts';
import { featuresOf } from './features.ts';
import { neighboursOf } from './neighbours.ts';
import type { Example } from './ranker.ts';
import { type Scene, scenesOf } from './scenes.ts';
import { ITEM_KINDS, type ItemKind, readingOf } from './signals.ts';
import { spacesOf } from './spaces.ts';

/** One person's candidates, made as if the target had never seen the person, with what they really took to. */
export interface Lesson extends Example {
  situation: Situation;
  kind: ItemKind;
  priors: number[];
  /** How many of the ten most popular items the person took to. */
  popularHits: number;
}

/** No more than one in this many of the people fit for a situation are held out at a time. */
const FOLDS = 6;
const CANDIDATES = 100;

/** Plays the situations that requests come in through the code that serves them. */
export async function rehearse(source: Source, system: string): Promise<Lesson[]> {
  const { scenes, share } = await scenesOf(source, system);
  const people = [...new Set(scenes.map(({ user }) => user))];
  const folds = Math.ceil(FOLDS * share);
  const lessons: Lesson[] = [];
  for (let fold = 0; fold < folds; fold++) {
    const hidden = new Set(people.filter((_, i) => i % folds === fold));
    const others = keepRows(source.corpus, system, (user) => !hidden.has(user));
    const model = sourceOf(others, () => source.knowledge());
    for (const scene of scenes) if (hidden.has(scene.user)) lessons.push(...(await play(scene, model, source)));
  }
  return lessons;
}

/** `model` lacks the person's activity in the target, and `whole` has it. */
async function play({ situation, user, query, shown }: Scene, model: Source, whole: Source): Promise<Lesson[]> {
  const { system } = query;
  const spaces = await spacesOf(model, system);
  const evidence = await evidenceOf(model, spaces, query);
  const neighbours = neighboursOf(spaces, evidence);
  const asked = new Set(evidence.tags.index);
  const resourceTags = await whole.part(resourceTagsPart, system);
  // Somebody who picks tags wants what bears them, however much else they would like.
  const isWanted = (resource: number): boolean =>
    situation !== 'picked' || columnsOf(resourceTags, resource).some((tag) => asked.has(tag));
  const taken = {
    resources: new Set(columnsOf(await whole.part(userResourcesPart, system), user).filter(isWanted)),
    tags: new Set(columnsOf(await whole.part(userTagsPart, system), user)),
  };
  const seen = {
    resources: new Set(shown.map((id) => find(folksonomyOf(whole.corpus, system).resources, id))),
    tags: new Set(query.own.tags.keys().map((name) => find(whole.corpus.tags, name))),
  };
  return ITEM_KINDS.map((kind) => {
    const { holders, commonest } = spaces[kind];
    // An item that nobody else has may be in the model only because of this person, which would give it away.
    const factor = (item: number): number =>
      Number(!seen[kind].has(item) && (holders[item] > 0 || (kind === 'tags' && asked.has(item))));
    const reading = readingOf(spaces, evidence, neighbours, kind);
    const popular = commonest.filter(factor);
    const items = [...new Set([...candidatesOf(reading, CANDIDATES, { factor, maxFactor: 1 }), ...popular])];
    const { values, priors } = featuresOf(reading, items);
    const labels = Uint8Array.from(items, (item) => Number(taken[kind].has(item)));
    const popularHits = popular.slice(0, 10).filter((item) => taken[kind].has(item)).length;
    return { situation, kind, values, priors, labels, popularHits };
  });
}
