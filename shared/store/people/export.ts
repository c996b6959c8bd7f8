import { LRUCache } from 'lru-cache';
import { compareText } from '../../arrays/compare.ts';
import { identityOf } from '../../folksonomy/activity.ts';
import { eventsOf } from '../../folksonomy/events.ts';
import type { ListedResource } from '../../folksonomy/resource.ts';
import type { App } from '../app.ts';
import { readCatalogue } from '../catalogue.ts';
import { readState } from '../state.ts';
import type { Store } from '../store.ts';
import { readPeople, type StoredPerson } from './read.ts';

/** A line of the JSON Lines that `import` reads. */
type Line = { type: string } & Record<string, unknown>;

/** The lines of a person or of the catalogue, in a lasting order. A cursor is a section's name and a position in it. */
type Section = [name: string, lines: readonly Line[]];

export interface Page {
  records: Line[];
  next?: string;
}

/** A Lambda's answer holds 6 MB, after the body has been quoted once more. */
const PAGE_BYTES = 2_500_000;
const RESOURCES = 'resources';

/** The systems, then everybody, and then the catalogue. */
export async function exportApp(store: Store, app: App, cursor?: string): Promise<Page> {
  const from = cursor?.split('.')[0];
  async function* sections(): AsyncGenerator<Section> {
    if (from !== RESOURCES)
      for await (const person of readPeople(store, app, from)) yield [person.key, linesOf(person)];
    yield [RESOURCES, await catalogueLines(store, app, from === RESOURCES)];
  }
  return pageOf(await systemLines(store, app), sections(), cursor);
}

export async function exportPerson(store: Store, app: App, person: StoredPerson, cursor?: string): Promise<Page> {
  const lines = linesOf(person);
  const used = new Set(lines.map(({ system }) => system));
  const systems = (await systemLines(store, app)).filter(({ name }) => used.has(name));
  return pageOf(systems, [[person.key, lines]], cursor);
}

async function pageOf(first: Line[], sections: AsyncIterable<Section> | Section[], cursor?: string): Promise<Page> {
  const [from, position] = cursor?.split('.') ?? [];
  const records = cursor ? [] : first;
  let bytes = 0;
  for await (const [name, lines] of sections) {
    for (let i = name === from ? Number(position) : 0; i < lines.length; i++) {
      bytes += Buffer.byteLength(JSON.stringify(lines[i]));
      if (bytes > PAGE_BYTES) return { records, next: `${name}.${i}` };
      records.push(lines[i]);
    }
  }
  return { records };
}

async function systemLines(store: Store, app: App): Promise<Line[]> {
  return (await readState(store, app)).systems.map((system) => ({ type: 'system', ...system }));
}

function linesOf(person: StoredPerson): Line[] {
  const links = person.aliases.map(identityOf).map((alias) => {
    return 'user' in alias
      ? { type: 'merge', from: alias.user, into: person.id }
      : { type: 'link', user: person.id, ...alias };
  });
  return [...links, ...eventsOf(person).map((event) => ({ ...event }))];
}

/** A large catalogue fills many pages, and is read once for them all. */
const catalogues = new LRUCache<string, Line[]>({ max: 1, ttl: 60_000, ttlAutopurge: true });

async function catalogueLines(store: Store, app: App, continues: boolean): Promise<Line[]> {
  const known = continues ? catalogues.get(app.id) : undefined;
  if (known) return known;
  const lines = (await readCatalogue(store, app)).sort(byId).map(resourceLine);
  catalogues.set(app.id, lines);
  return lines;
}

function byId(a: ListedResource, b: ListedResource): number {
  return compareText(a.system, b.system) || compareText(a.id, b.id);
}

function resourceLine({ added, ...resource }: ListedResource): Line {
  return { type: 'resource', ...resource, added: new Date(added).toISOString() };
}
