import { find, sizeOf } from '../../../core/strings.ts';
import { aggregate, likedIn, type Personomy } from '../../../domain/personomy.ts';
import type { Model } from '../../../model/model.ts';
import { resourcesArtifact, tagsArtifact, usersArtifact } from '../../../model/names.ts';
import { extractTagTerms } from '../../../core/terms.ts';
import type { Query } from '../../query/strategy.ts';
import { contentArtifacts, type Spaces } from './spaces.ts';
import type { RankedKind } from './stock.ts';
import { gather, type Vector } from './vector.ts';
import { addRow, type Weights } from './weights.ts';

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
  /** 1 for each tag that the request picked and the model has. */
  picked: Vector;
  /** The names of the tags that the model lacks, by their numbers. */
  newTags: Map<number, string>;
  /** Counts of the words inside the tags and the text. */
  terms: Vector;
  foreignResources: Vector;
  ownResources: Vector;
  /** How everybody tags the person's resources, which says more than one person's own tags. */
  crowdTags: Vector;
  /** What the person already has in the target. */
  seen: Record<RankedKind, Set<number>>;
  /** Above the number of any resource or tag, the new ones included. */
  extent: number;
}

/** A use of a tag in the target counts as this many elsewhere. */
const OWN_WEIGHT = 3;
const MAX_TAGS = 200;
const MAX_RESOURCES = 1000;
const MAX_DESCRIBED = 100;

export async function evidenceOf(model: Model, spaces: Spaces, query: Query): Promise<Evidence> {
  const { elsewhere, wording, borne } = spaces;
  const { system, own, foreign, person, text } = query;
  const names = await model.artifact(tagsArtifact);
  const interests = interestsOf(query);
  const newTags = new Map<number, string>();
  const index = interests.map(([name]) => {
    const known = find(names, name);
    if (known < 0) newTags.set(sizeOf(names) + newTags.size, name);
    return known < 0 ? sizeOf(names) + newTags.size - 1 : known;
  });
  const terms = gather(sizeOf(wording.terms), (into) => {
    for (const [phrase, count] of [...interests, [text, 1] as const]) {
      const found = extractTagTerms(phrase).map((term) => find(wording.terms, term));
      for (const term of found) if (term >= 0) into.add(term, count / found.length);
    }
  });

  const [home, ...abroad] = await Promise.all([
    likedAt(model, system, own),
    ...elsewhere.offsets.map(([name]) => likedAt(model, name, foreign.get(name))),
  ]);
  const crowdTags = gather(sizeOf(names), (into) => {
    for (const { resources, tags } of [{ ...home, tags: borne }, ...abroad]) {
      if (tags) for (const resource of resources.slice(0, MAX_DESCRIBED)) addRow(into, tags, resource, 1);
    }
  });
  return {
    situation: home.resources.length ? 'warm' : foreign.size ? 'cold' : 'picked',
    self: person === undefined ? -1 : find(await model.artifact(usersArtifact), person),
    tags: { index, value: interests.map(([, count]) => count) },
    picked: onesAt(query.picked.map((name) => find(names, name)).filter((tag) => tag >= 0)),
    newTags,
    terms,
    foreignResources: onesAt(abroad.flatMap(({ resources }, s) => resources.map((r) => elsewhere.offsets[s][1] + r))),
    ownResources: onesAt(home.resources),
    crowdTags,
    seen: {
      resources: new Set(home.resources),
      tags: new Set(own.tags.keys().map((name) => find(names, name))),
    },
    extent: Math.max(sizeOf(borne), sizeOf(names) + newTags.size),
  };
}

/** The person's main tags with their counts. */
function interestsOf({ foreign, own, picked }: Query): [string, number][] {
  const counts = aggregate(foreign.values().map(({ tags }) => tags));
  for (const [tag, count] of own.tags) counts.set(tag, (counts.get(tag) ?? 0) + OWN_WEIGHT * count);
  for (const tag of picked) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  return [...counts].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1)).slice(0, MAX_TAGS);
}

/** The person's resources in a system and, unless it is private, the tags of its resources. */
async function likedAt(
  model: Model,
  system: string,
  personomy?: Personomy,
): Promise<{ resources: number[]; tags?: Weights }> {
  const ids = personomy ? likedIn(personomy).slice(0, MAX_RESOURCES) : [];
  if (!ids.length) return { resources: [] };
  const isPublic = model.systems.some(({ name, private: hidden }) => name === system && !hidden);
  const [known, tags] = await Promise.all([
    model.artifact(resourcesArtifact, system),
    isPublic ? model.artifact(contentArtifacts.rows, system) : undefined,
  ]);
  return { resources: ids.map((id) => find(known, id)).filter((resource) => resource >= 0), tags };
}

function onesAt(index: number[]): Vector {
  return { index, value: index.map(() => 1) };
}
