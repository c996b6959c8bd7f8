import type { Part } from '../../model/model.ts';
import { type Situation, SITUATIONS } from './evidence.ts';
import { fit } from './fit.ts';
import { logOddsOf, type Ranker } from './ranker.ts';
import { type Lesson, rehearse } from './rehearsal.ts';
import { ITEM_KINDS, type ItemKind } from './signals.ts';
import { SPACE_PARTS } from './spaces.ts';
import { strongest } from './vector.ts';

/** Precision at 10 for people whom neither the spaces nor the ranker had seen in the target. */
export interface HeldOutScore {
  kind: ItemKind;
  situation: Situation;
  people: number;
  auto: number;
  popular: number;
}

/** With fewer lessons than this in which anything was there to be found, the prior weights stay. */
const MIN_LESSONS = 10;
const HELD_OUT_EVERY = 5;

/** Shared by the parts below, and not stored. */
const lessonsPart: Part<Lesson[]> = { name: 'auto-lessons', scope: 'target', build: rehearse };

const rankersFor = (kind: ItemKind): Part<Partial<Record<Situation, Ranker>>> => ({
  name: `auto-rankers-${kind}`,
  scope: 'target',
  async build(source, system) {
    const lessons = await source.part(lessonsPart, system);
    return Object.fromEntries(SITUATIONS.map((situation) => [situation, learn(about(lessons, kind, situation))]));
  },
});

export const rankersParts = { resources: rankersFor('resources'), tags: rankersFor('tags') };

/** A score for each kind that there was enough to learn about: that of a cold start, where one could be staged. */
export const heldOutPart: Part<HeldOutScore[]> = {
  name: 'auto-held-out',
  scope: 'target',
  async build(source, system) {
    const lessons = await source.part(lessonsPart, system);
    const situation = SITUATIONS.find((staged) => lessons.some((lesson) => lesson.situation === staged)) ?? 'cold';
    return ITEM_KINDS.flatMap((kind) => {
      const isHeldOut = (_: Lesson, i: number): string => (i % HELD_OUT_EVERY ? 'taught' : 'held');
      const { taught = [], held = [] } = Object.groupBy(about(lessons, kind, situation), isHeldOut);
      const ranker = learn(taught);
      if (!ranker) return [];
      const precision = (hitsOf: (lesson: Lesson) => number): number =>
        held.reduce((sum, lesson) => sum + hitsOf(lesson), 0) / (10 * held.length);
      const auto = precision((lesson) => hitsOf(ranker, lesson));
      return { kind, situation, people: held.length, auto, popular: precision(({ popularHits }) => popularHits) };
    });
  },
};

/** What a build stores for `auto`, besides the parts of `content`. */
export const AUTO_PARTS: Part<unknown>[] = [...SPACE_PARTS, rankersParts.resources, rankersParts.tags, heldOutPart];

function about(lessons: Lesson[], kind: ItemKind, situation: Situation): Lesson[] {
  return lessons.filter((lesson) => lesson.kind === kind && lesson.situation === situation);
}

function learn(lessons: Lesson[]): Ranker | undefined {
  const telling = lessons.filter(({ labels }) => labels.includes(1));
  return telling.length < MIN_LESSONS ? undefined : fit(telling, telling[0].priors);
}

function hitsOf(ranker: Ranker, { values, labels }: Lesson): number {
  const best = strongest({ index: [...labels], value: logOddsOf(ranker, values).map(Math.exp) }, 10);
  return best.index.reduce((sum, label) => sum + label, 0);
}
