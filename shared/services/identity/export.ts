import { LRUCache } from 'lru-cache';
import { compareText } from '../../core/compare.ts';
import { type Activity, parseIdentity } from '../../domain/activity.ts';
import { toEvents } from '../../domain/events.ts';
import type { ListedResource } from '../../domain/resource.ts';
import type { App } from '../../store/app.ts';
import { readCatalogue } from '../../store/catalogue.ts';
import { readState } from '../../store/state.ts';
import type { Store } from '../../store/store.ts';
import { resolveIdentity } from '../../store/people/control.ts';
import { isName, mergeByAccount } from '../../store/people/facts.ts';
import { listBuckets } from '../../store/people/keys.ts';
import { findMoves, listMoveItems } from '../../store/people/moves.ts';
import {
  itemsByOwner,
  listSegments,
  readAll,
  resolveItems,
  type StoredPerson,
  toPerson,
  type UserItems,
} from '../../store/people/read.ts';
import { unlessTooLarge } from '../../store/people/segments.ts';
import { readSequence } from '../../store/sequence.ts';
import { type ExportLine, type ExportPage, type ExportSection, fillPage, parseCursor } from './export-pages.ts';
import { forward } from './forward.ts';

const RESOURCES = 'resources';

/** Stands for a person whom format 1 let grow far past the limit. */
const TOO_LARGE = { type: 'error', message: 'A person holds too much to be read, and is left out.' };

/** The systems, then everybody, and then the catalogue. What does not change meanwhile is there at least once. */
export async function exportApp(store: Store, app: App, next?: string): Promise<ExportPage> {
  const cursor = next ? parseCursor(next) : { since: await readSequence(store, app) };
  const { section, since } = cursor;
  async function* sections(): AsyncGenerator<ExportSection> {
    for (const bucket of section === RESOURCES ? [] : listBuckets(section)) {
      for await (const owned of itemsByOwner(store, app, bucket, section)) {
        yield [owned.key, await exportItems(store, app, owned, since)];
      }
    }
    yield [RESOURCES, await catalogueLines(store, app, section === RESOURCES)];
  }
  return fillPage(sections(), () => systemLines(store, app), cursor);
}

export function exportPerson(store: Store, app: App, person: StoredPerson, next?: string): Promise<ExportPage> {
  const lines = toExportLines(person);
  const used = new Set(lines.map(({ system }) => system));
  const readSystems = async (): Promise<ExportLine[]> =>
    (await systemLines(store, app)).filter(({ name }) => used.has(name));
  return fillPage([[person.key, lines]], readSystems, next ? parseCursor(next) : { since: 0 });
}

/** The person under a key, and those who have taken facts over from it since the export began. */
async function exportItems(
  store: Store,
  app: App,
  { key, items }: Omit<UserItems, 'identity'>,
  since: number,
): Promise<ExportLine[]> {
  const moves = findMoves(items, since);
  let lines: ExportLine[] = [];
  if (listSegments({ items }).length) {
    const userItems = await resolveItems(store, app, key, items);
    const { root } = userItems.identity;
    if (root === key) lines = unlessTooLarge(() => toExportLines(toPerson(app, userItems))) ?? [TOO_LARGE];
    else moves.push({ to: key, sequence: Infinity });
  }
  // Facts may move on before they are read, so the list grows. A key is read again only for a move since its last read.
  const readAt = new Map<string, number>();
  for (const { to, sequence } of moves) {
    if ((readAt.get(to) ?? -1) >= sequence) continue;
    readAt.set(to, await readSequence(store, app));
    const { root, path } = await resolveIdentity(store, app, to);
    await forward(store, app, path);
    const [userItems] = await readAll(store, app, [root]);
    if (userItems.identity.root === root) lines = lines.concat(toExportLines(toPerson(app, userItems)));
    else moves.push({ to: root, sequence: Infinity });
    moves.push(...findMoves(userItems.items, since));
    for (const passed of path) moves.push(...findMoves(await listMoveItems(store, app, passed), since));
  }
  return lines;
}

async function systemLines(store: Store, app: App): Promise<ExportLine[]> {
  return (await readState(store, app)).systems.map((system) => ({ type: 'system', ...system }));
}

function toExportLines(person?: StoredPerson): ExportLine[] {
  if (!person) return [];
  const links = person.aliases.map(parseIdentity).map((alias) => {
    return 'user' in alias
      ? { type: 'merge', from: alias.user, into: person.id }
      : { type: 'link', user: person.id, ...alias };
  });
  const activity = person.aliases.length ? listByAccount(person) : person.activity;
  return [...links, ...toEvents({ id: person.id, activity }).map((event) => ({ ...event }))];
}

/** Each account's own latest facts, but for superseded ones that would win on import, where undated rows lose their order. */
function listByAccount({ stored, activity }: StoredPerson): Activity[] {
  const latest = new Set(activity);
  return mergeByAccount(stored).filter(
    (fact) => !isName(fact) && (latest.has(fact) || fact.time || fact.verb === 'add'),
  );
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
