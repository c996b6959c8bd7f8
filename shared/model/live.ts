import { valueAt } from '../core/search.ts';
import { rowColumns, readRow, type SparseMatrix } from '../core/sparse-matrix.ts';
import { type Dictionary, find, stringAt } from '../core/strings.ts';
import type { System } from '../domain/activity.ts';
import { assemble } from '../domain/assemble.ts';
import { applyChanges, groupHistories, type ResourceChange } from '../domain/changes.ts';
import { type Catalogue, DELETED, HIDDEN, unknownSystem } from '../domain/corpus.ts';
import type { ListedResource, Resource } from '../domain/resource.ts';
import { Problem } from '../core/problem.ts';
import { resourceTagsArtifact } from './counts.ts';
import { type Model, createLazyModel } from './model.ts';
import { catalogueArtifact, resourcesArtifact, tagsArtifact, textsArtifact } from './names.ts';
import { type Erasures, type ModelWithoutOrphans, withoutOrphans } from './orphans.ts';

/** A model with what has happened since its build laid over it. */
export interface LiveModel {
  /** The snapshot, for the artifacts of the whole app. */
  model: Model;
  /** As they are now. */
  systems: readonly System[];
  /** Those of them whose catalogue has changed since the build. */
  edited: ReadonlySet<string>;
  /** Refuses a system that the app does not have, in the name of the request's `field`. */
  catalogue(system: string, field?: string): Promise<LiveCatalogue>;
  isErased(person: string): boolean;
}

export interface LiveCatalogue extends System {
  /** The snapshot, or an empty model when the snapshot is older than the system. */
  model: Model;
  ids: Dictionary;
  columns: Omit<Catalogue, 'texts'>;
  /** The model's resources that have changed, as they are now. */
  changed: Map<number, ListedResource>;
  /** The resources that the model does not have. */
  added: Map<string, ListedResource>;
  /** The model's tags that only erased people had. */
  orphanedTags: ReadonlySet<string>;
  /** A resource as it is now, deleted or not. */
  at(item: number): Promise<ListedResource>;
}

export interface Since {
  systems: readonly System[];
  changes: readonly ResourceChange[];
  isErased: LiveModel['isErased'];
  erasures?: Erasures;
}

export function overlayChanges(snapshot: Model, { systems, changes, isErased, erasures }: Since): LiveModel {
  const catalogues = new Map<string, LiveCatalogue>();
  const empty = withoutOrphans(createLazyModel(assemble(systems, [], []), () => snapshot.knowledge()));
  // A system that has turned private lends nobody its crowd's tags, although the snapshot still has them.
  const turned = new Map(systems.filter((system) => system.private).map((system) => [system.name, system]));
  const current = { ...snapshot, systems: snapshot.systems.map((built) => turned.get(built.name) ?? built) };
  const model = withoutOrphans(current, erasures, changes);
  return {
    model,
    systems,
    edited: new Set(changes.map(({ system }) => system)).intersection(new Set(systems.map(({ name }) => name))),
    isErased,
    async catalogue(name, field) {
      const system = systems.find((known) => known.name === name);
      if (!system) throw unknownSystem(name, systems, field);
      if (!catalogues.has(name)) {
        const isBuilt = snapshot.systems.some((built) => built.name === name && (system.private || !built.private));
        const own = changes.filter((change) => change.system === name);
        catalogues.set(name, await overlayCatalogue(isBuilt ? model : empty, system, own));
      }
      return catalogues.get(name)!;
    },
  };
}

async function overlayCatalogue(
  model: ModelWithoutOrphans,
  system: System,
  changes: readonly ResourceChange[],
): Promise<LiveCatalogue> {
  const [ids, columns, tags] = await Promise.all([
    model.artifact(resourcesArtifact, system.name),
    model.artifact(catalogueArtifact, system.name),
    model.artifact(tagsArtifact),
  ]);
  const orphanedTags = await model.listOrphanedTags();
  const built = async (item: number): Promise<ListedResource> => {
    const namesIn = (matrix: SparseMatrix, names: Dictionary): string[] =>
      Array.from(rowColumns(matrix, item), (column) => stringAt(names, column));
    const given = (number: number): number | undefined => (Number.isNaN(number) ? undefined : number);
    return {
      system: system.name,
      id: stringAt(ids, item),
      title: stringAt(columns.titles, item) || undefined,
      text: stringAt(await model.artifact(textsArtifact, system.name), item) || undefined,
      url: stringAt(columns.urls, item) || undefined,
      tags: namesIn(columns.tags, tags),
      labels: namesIn(columns.labels, columns.labelNames),
      score: given(columns.score[item]),
      votes: given(columns.votes[item]),
      hidden: columns.state[item] === HIDDEN,
      deleted: columns.state[item] === DELETED,
      added: columns.firstSeen[item],
    };
  };
  const changed = new Map<number, ListedResource>();
  const added = new Map<string, ListedResource>();
  for (const history of groupHistories(changes)) {
    const item = find(ids, history[0].id);
    if (item < 0) added.set(history[0].id, applyChanges(history));
    else changed.set(item, applyChanges(history, await built(item)));
  }
  return {
    ...system,
    model,
    ids,
    columns,
    changed,
    added,
    orphanedTags,
    at: async (item) => changed.get(item) ?? built(item),
  };
}

/** A resource's title and text, and its tags with their counts. */
export interface Content {
  text: string;
  tags: Map<string, number>;
}

/** What is in a private system is shown to nobody. */
export async function loadContent(
  live: LiveModel,
  { system, id }: { system: string; id: string },
  field: string,
): Promise<Content> {
  const catalogue = await live.catalogue(system, field);
  const { ids, added } = catalogue;
  if (catalogue.private) throw new Problem(400, `${JSON.stringify(system)} is a private system.`, { field });
  const item = find(ids, id);
  const resource = item < 0 ? added.get(id) : await catalogue.at(item);
  if (!resource || resource.deleted) {
    throw new Problem(404, `${JSON.stringify(system)} has no resource ${JSON.stringify(id)}.`, { field });
  }
  return readContent(catalogue, resource);
}

/** The crowd's tags are the model's, and the rest is the resource as given. */
export async function readContent(
  { model, name: system, ids, columns }: LiveCatalogue,
  resource: Resource,
): Promise<Content> {
  const item = find(ids, resource.id);
  const tags = new Map(resource.tags?.map((tag) => [tag, 1]));
  if (item >= 0) {
    const [names, counts] = await Promise.all([
      model.artifact(tagsArtifact),
      model.artifact(resourceTagsArtifact, system),
    ]);
    for (const [tag, count] of readRow(counts, item)) {
      const [name, users] = [stringAt(names, tag), count - valueAt(columns.tags, item, tag)];
      if (users) tags.set(name, (tags.get(name) ?? 0) + users);
    }
  }
  return { text: [resource.title, resource.text].filter(Boolean).join('\n'), tags };
}
