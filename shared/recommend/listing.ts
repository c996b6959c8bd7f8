import { compareText } from '../core/compare.ts';
import { bisect } from '../core/search.ts';
import { find, sizeOf, stringAt } from '../core/strings.ts';
import { DELETED } from '../domain/corpus.ts';
import type { ListedResource } from '../domain/resource.ts';
import { resourcePopularityArtifact } from '../model/counts.ts';
import type { LiveModel, LiveCatalogue } from '../model/live.ts';
import { resolveTarget } from './request.ts';
import { createResourceDomain } from './filters/resources.ts';
import type { ItemRef } from './filters/item-domain.ts';

export interface ResourceSearch {
  system?: string;
  id?: string;
  search?: string;
  tag?: string;
  label?: string;
  topic?: string;
}

type Listed = ListedResource & { users: number };

/** The resources of public systems, hidden ones included, in the order of system and id, from after such a pair. */
export async function* browse(
  live: LiveModel,
  search: ResourceSearch,
  [lastSystem = '', lastId = '']: string[],
): AsyncGenerator<Listed> {
  const everyPublic = live.systems.filter((system) => !system.private).map(({ name }) => name);
  for (const system of search.system === undefined ? everyPublic.sort(compareText) : [search.system]) {
    if (system < lastSystem) continue;
    yield* browseOne(await resolveTarget(live, { system }), search, system === lastSystem ? lastId : '');
  }
}

async function* browseOne(
  catalogue: LiveCatalogue,
  { id, search = '', tag, label, topic }: ResourceSearch,
  after: string,
): AsyncGenerator<Listed> {
  const { model, name, columns, changed, added } = catalogue;
  const only = (value?: string): { all: string[] } | undefined => (value ? { all: [value] } : undefined);
  const domain = await createResourceDomain(catalogue);
  const tests = await domain.compileFilter({ tags: only(tag), labels: only(label), topics: only(topic) }, 'query');
  const { users } = await model.artifact(resourcePopularityArtifact, name);
  const sought = search.toLowerCase();
  for (const [ref, key] of id === undefined ? inOrder(catalogue, after) : named(catalogue, id, after)) {
    const now = typeof ref === 'string' ? added.get(ref) : changed.get(ref);
    const item = typeof ref === 'string' ? -1 : ref;
    if ((now ? now.deleted : columns.state[item] === DELETED) || !tests.every((test) => test(ref))) continue;
    const title = now ? (now.title ?? '') : stringAt(columns.titles, item);
    if (!`${key}\0${title}`.toLowerCase().includes(sought)) continue;
    yield { ...(now ?? (await catalogue.at(item))), users: users[item] ?? 0 };
  }
}

function named({ ids, added }: LiveCatalogue, id: string, after: string): [ItemRef, id: string][] {
  if (id <= after) return [];
  const item = find(ids, id);
  if (item >= 0) return [[item, id]];
  return added.has(id) ? [[id, id]] : [];
}

function* inOrder({ ids, added }: LiveCatalogue, after: string): Generator<[ItemRef, id: string]> {
  const newer = [...added.keys()]
    .filter((id) => id > after)
    .sort()
    .reverse();
  for (let item = bisect(0, sizeOf(ids), (i) => stringAt(ids, i) <= after); item < sizeOf(ids); item++) {
    const id = stringAt(ids, item);
    while (newer.length && newer.at(-1)! < id) yield [newer.at(-1)!, newer.pop()!];
    yield [item, id];
  }
  for (const id of newer.reverse()) yield [id, id];
}
