import { rowColumns } from '../../core/sparse-matrix.ts';
import { find, stringAt } from '../../core/strings.ts';
import { EMPTY_PERSONOMY, listLiked, type Personomy, type Profile } from '../../domain/personomy.ts';
import type { Resource } from '../../domain/resource.ts';
import { resourceTagsArtifact } from '../../model/counts.ts';
import { loadDistrustedTags } from '../../model/distrusted-tags.ts';
import { listLentTags } from '../../model/lending.ts';
import type { LiveCatalogue } from '../../model/live.ts';
import type { Model } from '../../model/model.ts';
import { catalogueArtifact, resourcesArtifact, tagsArtifact } from '../../model/names.ts';
import type { Query } from './strategy.ts';

/** How a system's catalogue has changed since the model was built. */
export type Edits = Pick<LiveCatalogue, 'added' | 'changed'>;

/** The query for a person's profile alone. `from` defaults to all of their systems but the target. */
export async function buildQuery(
  model: Model,
  { system, kind, from }: Pick<Query, 'system' | 'kind'> & { from?: readonly string[] },
  profile: Profile,
  edits: ReadonlyMap<string, Edits> = new Map(),
): Promise<Query> {
  const used = [...profile.keys()].filter((name) => name === system || (from?.includes(name) ?? true)).sort();
  const lent = await Promise.all(used.map((name) => addLentTags(model, name, profile.get(name)!, edits.get(name))));
  const foreign = new Map(used.map((name, i) => [name, lent[i]]));
  const own = foreign.get(system) ?? EMPTY_PERSONOMY;
  foreign.delete(system);
  const likedSinceBuild = used.flatMap((name) => listAdded(profile.get(name)!, edits.get(name)));
  return { system, kind, own, foreign, likedSinceBuild, picked: [], text: '', fresh: [], options: {} };
}

function listAdded(personomy: Personomy, edits?: Edits): Resource[] {
  return edits ? listLiked(personomy).flatMap((id) => edits.added.get(id) ?? []) : [];
}

async function addLentTags(model: Model, system: string, personomy: Personomy, edits?: Edits): Promise<Personomy> {
  if (!personomy.untagged.length) return personomy;
  const lend = await loadLender(model, system, edits);
  const tags = new Map(personomy.tags);
  for (const id of personomy.untagged) for (const tag of lend(id)) tags.set(tag, (tags.get(tag) ?? 0) + 1);
  return { ...personomy, tags };
}

/** Gives the tags that a resource lends, as the catalogue is now. */
async function loadLender(model: Model, system: string, edits?: Edits): Promise<(id: string) => readonly string[]> {
  const listAddedTags = (id: string): string[] => edits?.added.get(id)?.tags ?? [];
  const built = model.systems.find(({ name }) => name === system);
  if (!built) return listAddedTags;
  const [names, ids, { tags: catalogue }, counts, distrusted] = await Promise.all([
    model.artifact(tagsArtifact),
    model.artifact(resourcesArtifact, system),
    model.artifact(catalogueArtifact, system),
    built.private ? undefined : model.artifact(resourceTagsArtifact, system),
    built.private ? undefined : loadDistrustedTags(model, system),
  ]);
  const decoded = new Map<number, string>();
  const toName = (tag: number): string => decoded.get(tag) ?? decoded.set(tag, stringAt(names, tag)).get(tag)!;
  return (id) => {
    const resource = find(ids, id);
    if (resource < 0) return listAddedTags(id);
    const changed = edits?.changed.get(resource);
    const listed = changed ? (changed.tags ?? []) : Array.from(rowColumns(catalogue, resource), toName);
    return listLentTags({ catalogue, counts, distrusted }, resource, listed, toName);
  };
}
