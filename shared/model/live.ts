import { valueAt } from '../arrays/search.ts';
import { columnsOf, rowOf, type Sparse } from '../arrays/sparse.ts';
import { type Dictionary, find, stringAt } from '../arrays/strings.ts';
import type { System } from '../folksonomy/activity.ts';
import { assemble } from '../folksonomy/assemble.ts';
import { applyChanges, historiesOf, type ResourceChange } from '../folksonomy/changes.ts';
import { type Catalogue, DELETED, HIDDEN, unknownSystem } from '../folksonomy/corpus.ts';
import type { ListedResource, Resource } from '../folksonomy/resource.ts';
import { Problem } from '../problem.ts';
import { resourceTagsPart } from './counts.ts';
import { type Model, sourceOf } from './model.ts';
import { cataloguePart, resourcesPart, tagsPart, textsPart } from './names.ts';

/** A model with what has happened since its build laid over it. */
export interface Live {
  /** The snapshot, for the parts of the whole app. */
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
  /** A resource as it is now, deleted or not. */
  at(item: number): Promise<ListedResource>;
}

export interface Since {
  systems: readonly System[];
  changes: readonly ResourceChange[];
  isErased: Live['isErased'];
}

export function liveOf(snapshot: Model, { systems, changes, isErased }: Since): Live {
  const catalogues = new Map<string, LiveCatalogue>();
  const empty = sourceOf(assemble(systems, [], []), () => snapshot.knowledge());
  // A system that has turned private lends nobody its crowd's tags, although the snapshot still has them.
  const turned = new Map(systems.filter((system) => system.private).map((system) => [system.name, system]));
  const model = { ...snapshot, systems: snapshot.systems.map((built) => turned.get(built.name) ?? built) };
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
        catalogues.set(name, await catalogueOf(isBuilt ? model : empty, system, own));
      }
      return catalogues.get(name)!;
    },
  };
}

async function catalogueOf(model: Model, system: System, changes: readonly ResourceChange[]): Promise<LiveCatalogue> {
  const [ids, columns, tags] = await Promise.all([
    model.part(resourcesPart, system.name),
    model.part(cataloguePart, system.name),
    model.part(tagsPart),
  ]);
  const built = async (item: number): Promise<ListedResource> => {
    const namesIn = (matrix: Sparse, names: Dictionary): string[] =>
      Array.from(columnsOf(matrix, item), (column) => stringAt(names, column));
    const given = (number: number): number | undefined => (Number.isNaN(number) ? undefined : number);
    return {
      system: system.name,
      id: stringAt(ids, item),
      title: stringAt(columns.titles, item) || undefined,
      text: stringAt(await model.part(textsPart, system.name), item) || undefined,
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
  for (const history of historiesOf(changes)) {
    const item = find(ids, history[0].id);
    if (item < 0) added.set(history[0].id, applyChanges(history));
    else changed.set(item, applyChanges(history, await built(item)));
  }
  return { ...system, model, ids, columns, changed, added, at: async (item) => changed.get(item) ?? built(item) };
}

/** A resource's title and text, and its tags with their counts. */
export interface Content {
  text: string;
  tags: Map<string, number>;
}

/** What is in a private system is shown to nobody. */
export async function contentOf(
  live: Live,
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
  return contentIn(catalogue, resource);
}

/** The crowd's tags are the model's, and the rest is the resource as given. */
export async function contentIn(
  { model, name: system, ids, columns }: LiveCatalogue,
  resource: Resource,
): Promise<Content> {
  const item = find(ids, resource.id);
  const tags = new Map(resource.tags?.map((tag) => [tag, 1]));
  if (item >= 0) {
    const [names, counts] = await Promise.all([model.part(tagsPart), model.part(resourceTagsPart, system)]);
    for (const [tag, count] of rowOf(counts, item)) {
      const [name, users] = [stringAt(names, tag), count - valueAt(columns.tags, item, tag)];
      if (users) tags.set(name, (tags.get(name) ?? 0) + users);
    }
  }
  return { text: [resource.title, resource.text].filter(Boolean).join('\n'), tags };
}
