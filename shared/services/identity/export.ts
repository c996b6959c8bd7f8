import { LRUCache } from 'lru-cache';
import { compareText } from '../../core/compare.ts';
import { parseIdentity } from '../../domain/activity.ts';
import { toEvents } from '../../domain/events.ts';
import type { ListedResource } from '../../domain/resource.ts';
import type { App } from '../../store/app.ts';
import { readCatalogue } from '../../store/catalogue.ts';
import { readState } from '../../store/state.ts';
import type { Store } from '../../store/store.ts';
import { readPeople, type StoredPerson } from '../../store/people/read.ts';

/** A line of the JSON Lines that `import` reads. */
type ExportLine = { type: string } & Record<string, unknown>;

/** The lines of a person or of the catalogue, in a lasting order. A cursor is a section's name and a position in it. */
type ExportSection = [name: string, lines: readonly ExportLine[]];

export interface ExportPage {
  records: ExportLine[];
  next?: string;
}

/** A Lambda's answer holds 6 MB, after the body has been quoted once more. */
const PAGE_BYTES = 2_500_000;
const RESOURCES = 'resources';

/** The systems, then everybody, and then the catalogue. */
export async function exportApp(store: Store, app: App, cursor?: string): Promise<ExportPage> {
  const from = cursor?.split('.')[0];
  async function* sections(): AsyncGenerator<ExportSection> {
    if (from !== RESOURCES)
      for await (const person of readPeople(store, app, from)) yield [person.key, toExportLines(person)];
    yield [RESOURCES, await catalogueLines(store, app, from === RESOURCES)];
  }
  return fillPage(await systemLines(store, app), sections(), cursor);
}

export async function exportPerson(store: Store, app: App, person: StoredPerson, cursor?: string): Promise<ExportPage> {
  const lines = toExportLines(person);
  const used = new Set(lines.map(({ system }) => system));
  const systems = (await systemLines(store, app)).filter(({ name }) => used.has(name));
  return fillPage(systems, [[person.key, lines]], cursor);
}

async function fillPage(
  first: ExportLine[],
  sections: AsyncIterable<ExportSection> | ExportSection[],
  cursor?: string,
): Promise<ExportPage> {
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

async function systemLines(store: Store, app: App): Promise<ExportLine[]> {
  return (await readState(store, app)).systems.map((system) => ({ type: 'system', ...system }));
}

function toExportLines(person: StoredPerson): ExportLine[] {
  const links = person.aliases.map(parseIdentity).map((alias) => {
    return 'user' in alias
      ? { type: 'merge', from: alias.user, into: person.id }
      : { type: 'link', user: person.id, ...alias };
  });
  return [...links, ...toEvents(person).map((event) => ({ ...event }))];
}

/** A large catalogue fills many pages, and is read once for them all. */
const catalogues = new LRUCache<string, ExportLine[]>({ max: 1, ttl: 60_000, ttlAutopurge: true });

async function catalogueLines(store: Store, app: App, continues: boolean): Promise<ExportLine[]> {
  const known = continues ? catalogues.get(app.id) : undefined;
  if (known) return known;
  const lines = (await readCatalogue(store, app)).sort(byId).map(resourceLine);
  catalogues.set(app.id, lines);
  return lines;
}

function byId(a: ListedResource, b: ListedResource): number {
  return compareText(a.system, b.system) || compareText(a.id, b.id);
}

function resourceLine({ added, ...resource }: ListedResource): ExportLine {
  return { type: 'resource', ...resource, added: new Date(added).toISOString() };
}
