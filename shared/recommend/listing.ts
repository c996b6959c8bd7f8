import { compareText } from '../arrays/compare.ts';
import { bisect } from '../arrays/search.ts';
import { find, sizeOf, stringAt } from '../arrays/strings.ts';
import { DELETED } from '../folksonomy/corpus.ts';
import type { ListedResource } from '../folksonomy/resource.ts';
import { resourcePopularityPart } from '../model/counts.ts';
import type { Live, LiveCatalogue } from '../model/live.ts';
import { targetOf } from './request.ts';
import { resourceUniverse } from './resources.ts';
import type { Subject } from './universe.ts';

export interface Search {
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
  live: Live,
  search: Search,
  [lastSystem = '', lastId = '']: string[],
): AsyncGenerator<Listed> {
  const everyPublic = live.systems.filter((system) => !system.private).map(({ name }) => name);
  for (const system of search.system === undefined ? everyPublic.sort(compareText) : [search.system]) {
    if (system < lastSystem) continue;
    yield* browseOne(await targetOf(live, { system }), search, system === lastSystem ? lastId : '');
  }
}

async function* browseOne(
  catalogue: LiveCatalogue,
  { id, search = '', tag, label, topic }: Search,
  after: string,
): AsyncGenerator<Listed> {
  const { model, name, columns, changed, added } = catalogue;
  const only = (value?: string): { all: string[] } | undefined => (value ? { all: [value] } : undefined);
  const universe = await resourceUniverse(catalogue);
  const tests = await universe.testsOf({ tags: only(tag), labels: only(label), topics: only(topic) }, 'query');
  const { users } = await model.part(resourcePopularityPart, name);
  const sought = search.toLowerCase();
  for (const [subject, key] of id === undefined ? inOrder(catalogue, after) : named(catalogue, id, after)) {
    const now = typeof subject === 'string' ? added.get(subject) : changed.get(subject);
    const item = typeof subject === 'string' ? -1 : subject;
    if ((now ? now.deleted : columns.state[item] === DELETED) || !tests.every((test) => test(subject))) continue;
    const title = now ? (now.title ?? '') : stringAt(columns.titles, item);
    if (!`${key}\0${title}`.toLowerCase().includes(sought)) continue;
    yield { ...(now ?? (await catalogue.at(item))), users: users[item] ?? 0 };
  }
}

function named({ ids, added }: LiveCatalogue, id: string, after: string): [Subject, id: string][] {
  if (id <= after) return [];
  const item = find(ids, id);
  if (item >= 0) return [[item, id]];
  return added.has(id) ? [[id, id]] : [];
}

function* inOrder({ ids, added }: LiveCatalogue, after: string): Generator<[Subject, id: string]> {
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
