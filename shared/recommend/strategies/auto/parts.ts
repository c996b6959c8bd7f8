import type { Artifact } from '../../../model/model.ts';
import { type Situation, SITUATIONS } from './evidence.ts';
import { fit } from './fit.ts';
import { logOddsOf, priorRanker, type Ranker } from './ranker.ts';
import { type Lesson, rehearse } from './rehearsal.ts';
import { RANKED_KINDS, type RankedKind, STOCK_ARTIFACTS } from './stock.ts';
import { SPACE_ARTIFACTS } from './spaces.ts';
import { strongest } from './vector.ts';

/** Precision at 10 for people whom neither the spaces nor the ranker had seen in the target. */
export interface HeldOutScore {
  kind: RankedKind;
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
const lessonsArtifact: Artifact<Lesson[]> = { name: 'auto-lessons', scope: 'target', build: rehearse };

const rankersFor = (kind: RankedKind): Artifact<Partial<Record<Situation, Ranker>>> => ({
  name: `auto-rankers-${kind}`,
  scope: 'target',
  async build(source, system) {
    const lessons = await source.artifact(lessonsArtifact, system);
    return Object.fromEntries(SITUATIONS.map((situation) => [situation, learn(about(lessons, kind, situation))]));
  },
});

export const rankersArtifacts = { resources: rankersFor('resources'), tags: rankersFor('tags') };

/** A score for each kind, in the first situation staged. Each half of the people teaches the other's ranker. */
export const heldOutArtifact: Artifact<HeldOutScore[]> = {
  name: 'auto-held-out',
  scope: 'target',
  async build(source, system) {
    const lessons = await source.artifact(lessonsArtifact, system);
    const situation = SITUATIONS.find((staged) => lessons.some((lesson) => lesson.situation === staged)) ?? 'cold';
    return RANKED_KINDS.flatMap((kind) => {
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
export const AUTO_ARTIFACTS: Artifact<unknown>[] = [
  ...SPACE_ARTIFACTS,
  ...STOCK_ARTIFACTS,
  rankersArtifacts.resources,
  rankersArtifacts.tags,
  heldOutArtifact,
];

function about(lessons: Lesson[], kind: RankedKind, situation: Situation): Lesson[] {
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
