import { sizeOf } from '../../arrays/strings.ts';
import type { Evidence } from './evidence.ts';
import { place, search, type Space } from './space.ts';
import type { Spaces } from './spaces.ts';
import { addVector, gather, raise, strongest, times, type Vector } from './vector.ts';

/** The people who resemble a person in each way that can be told, the nearest first, and what follows from them. */
export interface Neighbours {
  byForeignTags: Vector;
  byForeignResources: Vector;
  /** Those who use the person's tags in the target. */
  byTags: Vector;
  byResources: Vector;
  /** By all four together. */
  nearest: Vector;
  /** Those who use `alikeTags` in the target. */
  byWords: Vector;
  /** Those who have the resources that the nearest have, and who need not be in any other system. */
  secondHop: Vector;
  /** The target's tags that share words with the person's. */
  alikeTags: Vector;
  /** The tags of those resources. */
  likelyTags: Vector;
}

const NEIGHBOURS = 50;
const NEAREST = 100;
/** How many of the nearest people's resources stand for a guess at the person's activity in the target. */
const GUESSES = 40;

export function neighboursOf(spaces: Spaces, evidence: Evidence): Neighbours {
  const { tags, resources, content } = spaces;
  const isOther = (user: number): boolean => user !== evidence.self;
  const closest = (cosines: Vector): Vector => strongest(cosines, NEIGHBOURS, isOther);
  const ways = likenesses(spaces, evidence);
  const [byForeignTags, byForeignResources, byTags, byResources] = ways.map(closest);
  const nearest = strongest(overall(spaces, ways), NEAREST, isOther);
  const likelyResources = strongest(times(raise(nearest, 3), resources.rows), GUESSES);
  const alikeTags = alikeTagsOf(spaces, evidence);
  return {
    byForeignTags,
    byForeignResources,
    byTags,
    byResources,
    nearest,
    byWords: closest(search(tags, place(tags, alikeTags))),
    secondHop: closest(search(resources, likelyResources)),
    alikeTags,
    likelyTags: times(likelyResources, content.rows),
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

export function overall({ tags }: Spaces, ways: Vector[]): Vector {
  return gather(sizeOf(tags.rows), (into) => ways.forEach((cosines) => addVector(into, cosines)));
}

export function alikeTagsOf({ wording }: Spaces, { terms }: Evidence): Vector {
  return raise(strongest(search(wording.tags, place(wording.tags, terms)), 100), 4);
}
