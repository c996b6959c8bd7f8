import pMap from 'p-map';
import { recordType, renameFields } from '../../core/record-type.ts';
import type { App } from '../app.ts';
import { type RawItem, upgradeItem } from '../aws/item.ts';
import { cachedState } from '../state.ts';
import type { Store } from '../store.ts';
import { type Erasure, reaches } from './facts.ts';
import { itemKey, ofKind, parseOwner } from './keys.ts';

/** An id's erasures and its link to another id. It holds nothing readable, and stays for good. */
export interface Control {
  version: number;
  /** As in union by rank: it rises along merges, which therefore form no cycle. */
  rank: number;
  /** The latest few, and those that no later one covers. */
  erasures: Erasure[];
  link?: {
    into: string;
    /** The link's sequence. An erasure of its target above this ends it. */
    since: number;
    /** An account's system. */
    system?: string;
  };
  /** When the account was last unlinked, and from which root. A link that was accepted before is not made again. */
  unlinked?: { sequence: number; from: string; system?: string };
  /** An estimate of what the person holds, as `measureActivity` counts, with repeats. */
  size?: number;
  /** The person was found to be at the limit, when their latest erasure had this sequence. */
  fullSince?: number;
}

/** The id that holds an id's facts, at the end of its links, and the erasures that apply to them. */
export interface ResolvedIdentity {
  root: string;
  /** The root's. */
  control: Control;
  /** The ids that forward to the root, from the one asked for. */
  path: string[];
  erasures: Erasure[];
  /** Sequences are raised to this at the root, so that what it erased before the link spares them. */
  since: number;
}

const CONTROL = recordType<Control>('control record', [
  (old: { erasures: object[] }) => ({ ...old, erasures: old.erasures.map(renameFields({ stamp: 'sequence' })) }),
]);

/** A link is released lazily, and has to find the first erasure that ended it. */
const KEPT_ERASURES = 10;

/** For requests that DynamoDB cannot batch. */
export const CONCURRENCY = { concurrency: 16 };

const NO_CONTROL: Control = { version: 0, rank: 0, erasures: [] };

/** The control record among an id's items. */
export function findControl(items: readonly RawItem[]): Control {
  const [item] = ofKind(items, 'control');
  return item ? upgradeItem(CONTROL, item) : NO_CONTROL;
}

export async function readControl({ table }: Store, app: App, key: string): Promise<Control> {
  return (await table.get(CONTROL, itemKey(app, key, 'control'))) ?? NO_CONTROL;
}

/** Those that exist, by key. */
export async function readControls({ table }: Store, app: App, keys: Iterable<string>): Promise<Map<string, Control>> {
  const items = await table.getAll(
    CONTROL,
    [...new Set(keys)].map((key) => itemKey(app, key, 'control')),
  );
  return new Map(items.map((item) => [parseOwner(item), item]));
}

/** Compare-and-swap: false when the item is no longer as it was `read`. */
export function changeControl(
  { table }: Store,
  app: App,
  key: string,
  read: Control,
  change: Partial<Control>,
): Promise<boolean> {
  return table.put(
    CONTROL,
    { ...read, ...change, ...itemKey(app, key, 'control'), version: read.version + 1 },
    { if: 'attribute_not_exists(#pk) OR #version = :version', values: { version: read.version } },
  );
}

export function withErasure(erasures: readonly Erasure[], added: Erasure): Erasure[] {
  const all = [...erasures, added];
  const isCovered = ({ system, sequence }: Erasure): boolean =>
    all.some((e) => e.sequence > sequence && reaches(e, system));
  return all.filter((erasure, i) => i >= all.length - KEPT_ERASURES || !isCovered(erasure));
}

/** Follows links to the root. This may write, to release a link that an erasure has ended. */
export async function resolveIdentity(store: Store, app: App, key: string, known?: Control): Promise<ResolvedIdentity> {
  const control = known ?? (await readControl(store, app, key));
  return followLink(store, app, key, control, control.link && (await resolveIdentity(store, app, control.link.into)));
}

/** As `resolveIdentity`, with one batch of reads for each step along the links. */
export async function resolveIdentities(store: Store, app: App, keys: readonly string[]): Promise<ResolvedIdentity[]> {
  if (!keys.length) return [];
  const controls = await readControls(store, app, keys);
  const targets = [...controls.values()].flatMap(({ link }) => link?.into ?? []);
  const identities = new Map(
    (await resolveIdentities(store, app, targets)).map((identity, i) => [targets[i], identity]),
  );
  const resolve = (key: string): Promise<ResolvedIdentity> => {
    const control = controls.get(key) ?? NO_CONTROL;
    return followLink(store, app, key, control, control.link && identities.get(control.link.into));
  };
  return pMap(keys, resolve, CONCURRENCY);
}

/** `next` is the link's target, resolved. A link that an erasure has ended is released, and its id erased as well. */
async function followLink(
  store: Store,
  app: App,
  key: string,
  control: Control,
  next?: ResolvedIdentity,
): Promise<ResolvedIdentity> {
  const own = [...control.erasures, ...(await droppedSystems(store, app))];
  const { link } = control;
  if (!link || !next) return { root: key, control, path: [], erasures: own, since: 0 };

  const later = next.erasures.filter(({ sequence }) => sequence > link.since);
  const [ending] = later.filter((erasure) => reaches(erasure, link.system)).sort((a, b) => a.sequence - b.sequence);
  if (ending) {
    const erasures = withErasure(control.erasures, ending);
    await changeControl(store, app, key, control, { link: undefined, erasures });
    return resolveIdentity(store, app, key);
  }
  return { ...next, path: [key, ...next.path], erasures: [...own, ...later], since: Math.max(link.since, next.since) };
}

/** A dropped system is erased for everybody, and may be imported again. */
async function droppedSystems(store: Store, app: App): Promise<Erasure[]> {
  const { dropped } = await cachedState(store, app);
  return [...dropped].flatMap(([system, sequence]) => (sequence ? [{ system, sequence, time: 0 }] : []));
}
