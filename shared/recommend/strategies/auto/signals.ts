import { sizeOf } from '../../../core/strings.ts';
import type { Evidence } from './evidence.ts';
import { place, search, type Space } from './space.ts';
import type { Spaces } from './spaces.ts';
import { addVector, gather, raise, strongest, sumOf, unit, type Vector } from './vector.ts';
import { times } from './weights.ts';

/** What a score rests on, as reasons name it. */
export const GROUNDS = ['tags', 'words', 'related', 'resources', 'interests', 'peers', 'popularity'] as const;
export type Ground = (typeof GROUNDS)[number];

/** One opinion about what suits a person. */
export interface Signal {
  ground: Ground;
  /** Its weight where there is nothing to learn from. */
  prior: number;
  weights: Vector;
}

interface Circle extends Signal {
  /** Only people who are in another system too can belong to it. */
  abroad?: boolean;
}

/** All that follows from what is known of a person. */
export interface Reading {
  spaces: Spaces;
  evidence: Evidence;
  /** Weights of tags, which speak for the resources that bear them. The first is the person's own. */
  tastes: Signal[];
  /** Weights of people, who vote for what they have. The first two are the broadest. */
  circles: Circle[];
  /** The person's tags and those worded like them, as placed in the content space, and the resources that match. */
  wanted: Vector;
  matches: Vector;
  /** The cosine of the closest person, for each way of being alike. */
  closeness: number[];
}

const NEIGHBOURS = 100;
/** By way of being alike. To share resources says more than to share tags. */
const SAY = [1 / 8, 3 / 8, 1 / 8, 3 / 8];
/** How many resources stand for a guess at the person's activity in the target. */
const GUESSES = 40;

export function readingOf(spaces: Spaces, evidence: Evidence): Reading {
  const { resources, content, owned, borne } = spaces;
  const closest = (cosines: Vector, count = NEIGHBOURS): Vector =>
    strongest(cosines, count, (user) => user !== evidence.self);
  const ways = likenesses(spaces, evidence);
  const circles = ways.map((cosines) => closest(cosines));
  const [byForeignTags, byForeignResources, byTags, byResources] = circles;
  const nearest = closest(overall(spaces, ways));
  const guesses = strongest(times(raise(nearest, 3), owned), GUESSES);

  const alikeTags = alikeTagsOf(spaces, evidence);
  const wanted = place(content, sumOf(evidence.extent, [evidence.tags, raise(alikeTags, 4)]));
  const matches = search(content, wanted);
  return {
    spaces,
    evidence,
    tastes: [
      { ground: 'tags', prior: 1.5, weights: evidence.tags },
      { ground: 'words', prior: 0.7, weights: raise(alikeTags, 2) },
      { ground: 'related', prior: 0.4, weights: times(strongest(matches, GUESSES), borne) },
      { ground: 'resources', prior: 0.8, weights: raise(evidence.crowdTags, 2) },
      { ground: 'interests', prior: 0.5, weights: times(guesses, borne) },
    ],
    circles: [
      { ground: 'interests', prior: 1, weights: raise(nearest, 3) },
      // Those who have what the nearest have, and who need not be in any other system.
      { ground: 'interests', prior: 0.3, weights: raise(closest(search(resources, unit(guesses))), 2) },
      { ground: 'interests', prior: 0.3, weights: raise(byForeignTags, 2), abroad: true },
      { ground: 'interests', prior: 1.5, weights: byForeignResources, abroad: true },
      { ground: 'interests', prior: 0.5, weights: raise(byTags, 2) },
      { ground: 'peers', prior: 1.5, weights: raise(byResources, 2) },
    ],
    wanted,
    matches,
    closeness: circles.map(({ value }) => value[0] ?? 0),
  };
}

/** People's cosines with the person by foreign tags, foreign resources, tags and resources. */
export function likenesses({ elsewhere, tags, resources }: Spaces, evidence: Evidence): Vector[] {
  const cosines = (space: Space, counts: Vector): Vector => search(space, place(space, counts));
  return [
    cosines(elsewhere.tags, evidence.tags),
    cosines(elsewhere.resources, evidence.foreignResources),
    cosines(tags, evidence.tags),
    cosines(resources, evidence.ownResources),
  ];
}

/** The weighted mean of `likenesses`. */
export function overall({ owned }: Spaces, ways: Vector[]): Vector {
  return gather(sizeOf(owned), (into) => ways.forEach((cosines, way) => addVector(into, cosines, SAY[way])));
}

/** The target's tags that share words with the person's. */
export function alikeTagsOf({ wording }: Spaces, { terms }: Evidence): Vector {
  return strongest(search(wording.tags, place(wording.tags, terms)), 150);
}
