import { applyChanges, groupHistories, type ResourceChange } from '../../domain/changes.ts';
import type { ListedResource, Resource } from '../../domain/resource.ts';
import { recordAccess, type Visibility } from '../../store/access-ledger.ts';
import type { App } from '../../store/app.ts';
import { type Acceptance, readChanges, writeResources } from '../../store/catalogue.ts';
import type { Store } from '../../store/store.ts';

export type GivenResource = Resource & Partial<ListedResource>;

/** A resource that is hidden or deleted. `added` and `sequence` are those of the change that did it. */
export type Withheld = Visibility & { sequence: number };

export const resourceKey = ({ system, id }: Resource): string => `${system}\0${id}`;

const withholds = ({ hidden, deleted }: GivenResource): boolean => Boolean(hidden || deleted);

/** By `resourceKey`. Its memory follows the number of these, and not the size of the catalogue. */
export async function readWithheld(store: Store, app: App): Promise<Map<string, Withheld>> {
  const keys = new Set<string>();
  for await (const changes of readChanges(store, app)) {
    for (const change of changes) if (withholds(change)) keys.add(resourceKey(change));
  }
  if (!keys.size) return new Map();
  const found: ResourceChange[] = [];
  for await (const changes of readChanges(store, app)) {
    for (const { system, id, added, hidden, deleted, sequence, position } of changes) {
      if (keys.has(resourceKey({ system, id }))) found.push({ system, id, added, hidden, deleted, sequence, position });
    }
  }
  const histories = groupHistories(found).filter((history) => withholds(applyChanges(history)));
  return new Map(histories.map((history) => [resourceKey(history[0]), history.findLast(withholds)!]));
}

/** Writes resources, and enters in the ledger those that this hides, deletes or may show again. */
export function storeResources(
  store: Store,
  app: App,
  given: readonly GivenResource[],
  acceptance: Acceptance,
  mayBeWithheld: (key: string) => boolean = () => true,
): Promise<void> {
  const write = (): Promise<void> => writeResources(store, app, given, acceptance);
  const { sequence, time, position = 0 } = acceptance;
  const last = new Map<string, Visibility>();
  for (const { system, id, added = time, hidden, deleted } of given) {
    const key = resourceKey({ system, id });
    const shows = last.get(key)?.deleted || (hidden === false && (last.has(key) || mayBeWithheld(key)));
    if (deleted || hidden) last.set(key, { system, id, added, hidden, deleted });
    else if (shows) last.set(key, { system, id, added, hidden: false });
  }
  if (!last.size) return write();
  const resources = [...last.values()];
  const change = { type: 'resources' as const, resources, sequence, position: position + given.length };
  return recordAccess(store, app, [change], write);
}
