import { find, sizeOf } from '../../arrays/strings.ts';
import { aggregate, likedIn } from '../../folksonomy/personomy.ts';
import type { Model } from '../../model/model.ts';
import { resourcesPart, tagsPart, usersPart } from '../../model/names.ts';
import { termsOf } from '../../words/terms.ts';
import type { Query } from '../strategy.ts';
import type { Spaces } from './spaces.ts';
import { gather, type Vector } from './vector.ts';

/** What is known of a person: activity elsewhere, a few tags alone, or resources in the target. Each has its rankers. */
export const SITUATIONS = ['cold', 'picked', 'warm'] as const;
export type Situation = (typeof SITUATIONS)[number];

/** A query in the model's numbers. */
export interface Evidence {
  situation: Situation;
  /** The person in the model, who is not their own neighbour, or -1. */
  self: number;
  /** Counts of the person's main tags. Those that the model lacks are numbered on from its last. */
  tags: Vector;
  /** The names of the tags that the model lacks, by their numbers. */
  newTags: Map<number, string>;
  /** Counts of the words inside the tags and the text. */
  terms: Vector;
  foreignResources: Vector;
  ownResources: Vector;
}

/** A use of a tag in the target counts as this many elsewhere. */
const OWN_WEIGHT = 3;
const MAX_TAGS = 200;
const MAX_RESOURCES = 1000;

export async function evidenceOf(model: Model, { elsewhere, wording }: Spaces, query: Query): Promise<Evidence> {
  const { system, own, foreign, person, text } = query;
  const names = await model.part(tagsPart);
  const interests = interestsOf(query);
  const newTags = new Map<number, string>();
  const index = interests.map(([name]) => {
    const known = find(names, name);
    if (known < 0) newTags.set(sizeOf(names) + newTags.size, name);
    return known < 0 ? sizeOf(names) + newTags.size - 1 : known;
  });
  const terms = gather(sizeOf(wording.terms), (into) => {
    for (const [phrase, count] of [...interests, [text, 1] as const]) {
      const found = termsOf(phrase).map((term) => find(wording.terms, term));
      for (const term of found) if (term >= 0) into.add(term, count / found.length);
    }
  });

  async function likedAt(name: string, offset: number): Promise<number[]> {
    const personomy = name === system ? own : foreign.get(name);
    const ids = personomy ? likedIn(personomy).slice(0, MAX_RESOURCES) : [];
    if (!ids.length) return [];
    const resources = await model.part(resourcesPart, name);
    return ids.map((id) => find(resources, id)).flatMap((resource) => (resource < 0 ? [] : offset + resource));
  }
  const [ownResources, ...foreignResources] = await Promise.all([
    likedAt(system, 0),
    ...elsewhere.offsets.map(([name, offset]) => likedAt(name, offset)),
  ]);
  return {
    situation: ownResources.length ? 'warm' : foreign.size ? 'cold' : 'picked',
    self: person === undefined ? -1 : find(await model.part(usersPart), person),
    tags: { index, value: interests.map(([, count]) => count) },
    newTags,
    terms,
    foreignResources: onesAt(foreignResources.flat()),
    ownResources: onesAt(ownResources),
  };
}

/** The person's main tags with their counts. */
function interestsOf({ foreign, own, picked }: Query): [string, number][] {
  const counts = aggregate(foreign.values().map(({ tags }) => tags));
  for (const [tag, count] of own.tags) counts.set(tag, (counts.get(tag) ?? 0) + OWN_WEIGHT * count);
  for (const tag of picked) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  return [...counts].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1)).slice(0, MAX_TAGS);
}

function onesAt(index: number[]): Vector {
  return { index, value: index.map(() => 1) };
}
