import { buildMatrix, type SparseMatrix } from '../core/sparse-matrix.ts';
import { buildDictionary, decodeStrings, find, sizeOf, stringAt } from '../core/strings.ts';
import { DELETED } from '../domain/corpus.ts';
import type { Resource } from '../domain/resource.ts';
import { resourceTagsArtifact } from './counts.ts';
import { listItems, loadHoldings, markHeld } from './holdings.ts';
import { type Artifact, artifactKey, type Model } from './model.ts';
import { catalogueArtifact, tagsArtifact, usersArtifact } from './names.ts';

// An orphan is a resource or tag that a model has only from people who have been erased since it was built.

export interface Erasures {
  /** The keyed hashes of people, each with the system that was erased if it was only one. */
  people: readonly { key: string; system?: string }[];
  toKey: (person: string) => string;
}

interface Orphans {
  /** By system. */
  resources: Map<string, number[]>;
  /** A holder in a private system does not count, since nobody else may see their tags. */
  tags: Set<number>;
}

/** A model in which orphaned resources are deleted, and no resource has an orphaned tag to show or lend. */
export interface ModelWithoutOrphans extends Model {
  /** The other artifacts still have these, so answers must leave them out. */
  listOrphanedTags(): Promise<Set<string>>;
}

/** `posted` is what the catalogue has been given since the build. */
export function withoutOrphans(
  model: Model,
  erasures?: Erasures,
  posted: readonly Resource[] = [],
): ModelWithoutOrphans {
  if (!erasures?.people.length) return { ...model, listOrphanedTags: async () => new Set() };
  // Values are kept, and not promises, so that a read that fails is tried again.
  let found: Orphans | undefined;
  const loadOrphans = async (): Promise<Orphans> => (found ??= await findOrphans(model, erasures, posted));
  const edited = new Map<string, unknown>();

  async function edit(artifact: Artifact<unknown>, system: string): Promise<unknown> {
    const { resources, tags } = await loadOrphans();
    if (artifact === resourceTagsArtifact) {
      return dropColumns(await model.artifact(resourceTagsArtifact, system), tags);
    }
    const catalogue = await model.artifact(catalogueArtifact, system);
    const state = catalogue.state.slice();
    for (const item of resources.get(system) ?? []) state[item] = DELETED;
    return { ...catalogue, state };
  }

  return {
    ...model,
    async artifact<T>(artifact: Artifact<T>, system = ''): Promise<T> {
      if (artifact !== resourceTagsArtifact && artifact !== catalogueArtifact) return model.artifact(artifact, system);
      const key = artifactKey(artifact, system);
      if (!edited.has(key)) edited.set(key, await edit(artifact, system));
      return edited.get(key) as T;
    },
    async listOrphanedTags() {
      const [{ tags }, names] = await Promise.all([loadOrphans(), model.artifact(tagsArtifact)]);
      return new Set(tags.values().map((tag) => stringAt(names, tag)));
    },
  };
}

async function findOrphans(model: Model, erasures: Erasures, posted: readonly Resource[]): Promise<Orphans> {
  const [{ userKeys, systems }, names] = await Promise.all([loadHoldings(model), model.artifact(tagsArtifact)]);
  const keys = userKeys ?? buildDictionary(decodeStrings(await model.artifact(usersArtifact)).map(erasures.toKey));
  const orphans: Orphans = { resources: new Map(), tags: new Set() };
  const heldInPublic: Uint8Array[] = [];
  for (const { name, resources, tags } of systems) {
    const people = erasures.people.filter(({ system }) => !system || system === name);
    const erased = new Set(people.map(({ key }) => find(keys, key)).filter((user) => user >= 0));
    const [heldResources, heldTags] = [markHeld(resources, erased), markHeld(tags, erased)];
    const unheld = listItems(resources, erased).filter((item) => !heldResources[item]);
    orphans.resources.set(name, unheld);
    for (const tag of listItems(tags, erased)) if (!heldTags[tag]) orphans.tags.add(tag);
    if (model.systems.some((system) => system.name === name && !system.private)) heldInPublic.push(heldTags);
  }
  for (const tag of orphans.tags) if (heldInPublic.some((held) => held[tag])) orphans.tags.delete(tag);
  for (const name of posted.flatMap(({ tags = [] }) => tags)) orphans.tags.delete(find(names, name));
  return orphans;
}

function dropColumns(matrix: SparseMatrix, dropped: ReadonlySet<number>): SparseMatrix {
  if (!dropped.size) return matrix;
  const { start, index, value, columns } = matrix;
  return buildMatrix(sizeOf(matrix), columns, (row, into) => {
    for (let i = start[row]; i < start[row + 1]; i++) if (!dropped.has(index[i])) into.add(index[i], value[i]);
  });
}
