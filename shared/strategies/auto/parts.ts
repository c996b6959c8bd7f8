import type { Part } from '../../model/model.ts';
import { type Situation, SITUATIONS } from './evidence.ts';
import { fit } from './fit.ts';
import { logOddsOf, priorRanker, type Ranker } from './ranker.ts';
import { type Lesson, rehearse } from './rehearsal.ts';
import { ITEM_KINDS, type ItemKind, STOCK_PARTS } from './stock.ts';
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
const MIN_LESSONS = 5;
/** The rankers that are only scored learn from fewer people, which makes their score a little low. */
const MAX_TEACHERS = 120;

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

/** A score for each kind, in the first situation staged. Each half of the people teaches the other's ranker. */
export const heldOutPart: Part<HeldOutScore[]> = {
  name: 'auto-held-out',
  scope: 'target',
  async build(source, system) {
    const lessons = await source.part(lessonsPart, system);
    const situation = SITUATIONS.find((staged) => lessons.some((lesson) => lesson.situation === staged)) ?? 'cold';
    return ITEM_KINDS.flatMap((kind) => {
      const own = about(lessons, kind, situation);
      if (!own.some(isTelling)) return [];
      const halves = [1, 0].map((half) => own.filter((_, i) => i % 2 === half).slice(0, MAX_TEACHERS));
      const rankers = halves.map((half) => learn(half) ?? priorRanker(own[0].priors));
      const precision = (hits: number[]): number => hits.reduce((a, b) => a + b) / (10 * own.length);
      const auto = precision(own.map((lesson, i) => hitsOf(rankers[i % 2], lesson)));
      return { kind, situation, people: own.length, auto, popular: precision(own.map((one) => one.popularHits)) };
    });
  },
};

/** What a build stores for `auto`, besides the parts of `content`. */
export const AUTO_PARTS: Part<unknown>[] = [
  ...SPACE_PARTS,
  ...STOCK_PARTS,
  rankersParts.resources,
  rankersParts.tags,
  heldOutPart,
];

function about(lessons: Lesson[], kind: ItemKind, situation: Situation): Lesson[] {
  return lessons.filter((lesson) => lesson.kind === kind && lesson.situation === situation);
}

function isTelling({ labels }: Lesson): boolean {
  return labels.includes(1);
}

function learn(lessons: Lesson[]): Ranker | undefined {
  const telling = lessons.filter(isTelling);
  return telling.length < MIN_LESSONS ? undefined : fit(telling, telling[0].priors);
}

function hitsOf(ranker: Ranker, { values, labels }: Lesson): number {
  const best = strongest({ index: [...labels], value: logOddsOf(ranker, values).map(Math.exp) }, 10);
  return best.index.reduce((sum, label) => sum + label, 0);
}
