import { compareText } from '../../core/compare.ts';
import type { QuantisedMatrix } from '../../core/sparse-matrix.ts';
import { accumulate, normaliseL2, type SparseVector, sumVectors, toVector } from '../../core/sparse-vector.ts';
import { type Dictionary, find, sizeOf } from '../../core/strings.ts';
import { extractTagTerms } from '../../core/terms.ts';
import { aggregate, listLiked, type Personomy } from '../../domain/personomy.ts';
import { ifAvailable, type Model } from '../../model/model.ts';
import { resourcesArtifact, tagsArtifact, usersArtifact } from '../../model/names.ts';
import type { Query } from '../query/strategy.ts';
import { agreedTagsArtifact } from './agreed-tags.ts';
import { type Indexes, loadIndexes, resourceIndexArtifacts } from './indexes.ts';
import { applyRules } from './private-rules.ts';

/** What is known of a user: activity elsewhere, a few tags alone, or resources in the target. Each has its rankers. */
export const SITUATIONS = ['cold', 'picked', 'warm'] as const;
export type Situation = (typeof SITUATIONS)[number];

/**
 * A query as vectors in the model's numbering. Further signals, such as neighbourhoods, are memoised functions of it,
 * so each is computed once however many features and candidate sources read it.
 */
export interface Signals {
  model: Model;
  query: Query;
  indexes: Indexes;
  tagNames: Dictionary;
  situation: Situation;
  /** The user in the model, who is not their own neighbour, or -1. */
  user: number;
  /** Counts of the user's main tags. Those that `numberTag` lacks are numbered on from the model's last. */
  tags: SparseVector;
  /** The names of those. */
  newTags: string[];
  /** 1 for each tag that the request picked and the model's indexes have. */
  picked: SparseVector;
  /** Counts of the words inside the tags and the text. */
  words: SparseVector;
  foreignResources: SparseVector;
  ownResources: SparseVector;
  /** The target's resources, by the rules from private systems that the user's tags and resources meet. */
  impliedResources: SparseVector;
  /** How everybody tags the user's resources, which says more than one person's own tags. */
  crowdTags: SparseVector;
  /** Above the number of any resource or tag, the new ones included. */
  size: number;
}

/** A use of a tag in the target counts as this many elsewhere. */
const OWN_WEIGHT = 3;
const MAX_TAGS = 200;
/** For each system: how many of the user's resources find neighbours, and how many give their crowd's tags. */
const [MAX_RESOURCES, MAX_DESCRIBED] = [1000, 100];

export async function loadSignals(model: Model, query: Query): Promise<Signals> {
  const { system, own, foreign, person, text, fresh } = query;
  const [indexes, tagNames, users] = await Promise.all([
    loadIndexes(model, system),
    model.artifact(tagsArtifact),
    person === undefined ? undefined : model.artifact(usersArtifact),
  ]);
  const { offsets } = indexes.foreign;
  const [inTarget, ...elsewhere] = await Promise.all([
    loadLiked(model, system, own),
    ...foreign.entries().map(([name, personomy]) => loadLiked(model, name, personomy)),
  ]);
  const liked = new Map(foreign.keys().map((name, s) => [name, elsewhere[s].resources]));
  const counts = countMainTags(query);
  const picks = new Set(query.picked);
  // The dictionary has private tags too. Even its order must not tell a picked one from a tag that nobody has used.
  const numberTag = (name: string): number => {
    const tag = find(tagNames, name);
    return !picks.has(name) || isIndexed(indexes, tag) ? tag : -1;
  };
  const newTags: string[] = [];
  const numbers = counts.map(([name]) => {
    const known = numberTag(name);
    return known < 0 ? sizeOf(tagNames) + newTags.push(name) - 1 : known;
  });
  const tags = toVector(
    numbers,
    counts.map(([, count]) => count),
  );
  return {
    model,
    query,
    indexes,
    tagNames,
    situation: inTarget.resources.length ? 'warm' : foreign.size ? 'cold' : 'picked',
    user: users ? find(users, person!) : -1,
    tags,
    newTags,
    picked: toVector(query.picked.map(numberTag).filter((tag) => tag >= 0)),
    words: countWords(indexes.words, [...counts, [text, 1]]),
    foreignResources: toVector(
      offsets.flatMap(([name, offset]) => liked.get(name)?.map((item) => offset + item) ?? []),
    ),
    ownResources: toVector(inTarget.resources),
    impliedResources: implyResources(indexes, tags, liked),
    crowdTags: accumulate(sizeOf(tagNames), (into) => {
      for (const { resources, tags: given } of [inTarget, ...elsewhere]) {
        if (given) for (const resource of resources.slice(0, MAX_DESCRIBED)) into.addRow(given, resource, 1);
      }
    }),
    size: Math.max(sizeOf(indexes.resourceTags) + fresh.length, sizeOf(tagNames) + newTags.length),
  };
}

/** Whether a tag may be offered or named to the user. */
export function isTrusted({ indexes, tags }: Signals, tag: number): boolean {
  return !indexes.distrustedTags[tag] || tags.index.includes(tag);
}

function isIndexed({ foreign, usersByTag, resourcesByTag, privateRules }: Indexes, tag: number): boolean {
  return (
    [usersByTag, resourcesByTag, foreign.usersByTag].some(({ documentFrequency }) => documentFrequency[tag] > 0) ||
    privateRules.some(({ byTag }) => byTag.antecedents.includes(tag))
  );
}

/** `liked` is the user's resources by system. */
function implyResources(indexes: Indexes, tags: SparseVector, liked: Map<string, number[]>): SparseVector {
  const implied = indexes.privateRules.flatMap(({ system, byTag, byResource }) => [
    applyRules(byTag, tags),
    applyRules(byResource, toVector(liked.get(system) ?? [])),
  ]);
  return sumVectors(sizeOf(indexes.resourceTags), implied.map(normaliseL2));
}

function countMainTags({ foreign, own, picked }: Query): [string, number][] {
  const counts = aggregate(foreign.values().map(({ tags }) => tags));
  for (const [tag, count] of own.tags) counts.set(tag, (counts.get(tag) ?? 0) + OWN_WEIGHT * count);
  for (const tag of picked) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  return [...counts].sort(([a, m], [b, n]) => n - m || compareText(a, b)).slice(0, MAX_TAGS);
}

/** A phrase's count is shared among its words. */
function countWords(words: Dictionary, phrases: [string, number][]): SparseVector {
  return accumulate(sizeOf(words), (into) => {
    for (const [phrase, count] of phrases) {
      const found = extractTagTerms(phrase).map((word) => find(words, word));
      for (const word of found) if (word >= 0) into.add(word, count / found.length);
    }
  });
}

/** The user's resources in a system and the tags of its resources. A model of format 1 has none for a private one. */
async function loadLiked(
  model: Model,
  system: string,
  personomy: Personomy,
): Promise<{ resources: number[]; tags?: QuantisedMatrix }> {
  const ids = listLiked(personomy).slice(0, MAX_RESOURCES);
  const built = model.systems.find(({ name }) => name === system);
  if (!ids.length || !built) return { resources: [] };
  const [known, tags] = await Promise.all([
    model.artifact(resourcesArtifact, system),
    built.private
      ? ifAvailable(() => model.artifact(agreedTagsArtifact, system))
      : model.artifact(resourceIndexArtifacts.vectors, system),
  ]);
  return { resources: ids.map((id) => find(known, id)).filter((resource) => resource >= 0), tags };
}
