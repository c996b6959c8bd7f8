import pMap from 'p-map';
import type { Person } from '../../domain/activity.ts';
import type { App } from '../app.ts';
import type { RawItem } from '../aws/item.ts';
import type { Store } from '../store.ts';
import { CONCURRENCY, findControl, type ResolvedIdentity, resolveIdentities, resolveIdentity } from './control.ts';
import { type StoredFact, isName, mergeFacts } from './facts.ts';
import { bucketPartition, itemKey, listBuckets, type PersonItemKind, ofKind, parseOwner, personKey } from './keys.ts';
import { decodeSegments, findSegments, type Segment, unlessTooLarge } from './segments.ts';

/** Items of one id, and its identity as resolved after they were read. */
export interface UserItems {
  key: string;
  items: RawItem[];
  identity: ResolvedIdentity;
}

export interface StoredPerson extends Person {
  key: string;
  /** The accounts and merged users whose activity is this person's, as `personId`s. */
  aliases: string[];
  /** The facts behind `activity`, with those that they supersede. */
  stored: StoredFact[];
}

export function listItems(
  { table }: Store,
  app: App,
  key: string,
  from: PersonItemKind,
  to: PersonItemKind,
): Promise<RawItem[]> {
  const { pk, sk } = itemKey(app, key, from);
  return table.listRaw(pk, { from: sk, to: itemKey(app, key, to).sk });
}

export async function resolveItems(store: Store, app: App, key: string, items: RawItem[]): Promise<UserItems> {
  return {
    key,
    items,
    identity: await resolveIdentity(store, app, key, findControl(items)),
  };
}

/** One Query: the fresh segments, the profile and the control item. */
export async function readHead(store: Store, app: App, key: string): Promise<UserItems> {
  return resolveItems(store, app, key, await listItems(store, app, key, 'fresh', 'control'));
}

/** The head of the id that holds a person's facts. */
export async function readRoot(store: Store, app: App, key: string): Promise<UserItems> {
  const head = await readHead(store, app, key);
  return head.identity.root === key ? head : readRoot(store, app, head.identity.root);
}

/** Completes a full read. Facts only move forward in key order, or along a link, so links are read last. */
export async function readRest(store: Store, app: App, { key, items }: UserItems): Promise<UserItems> {
  const rest = await listItems(store, app, key, 'compacted', 'end');
  return { key, items: [...items, ...rest], identity: await resolveIdentity(store, app, key) };
}

/** A full read of each of these ids. */
export async function readAll(store: Store, app: App, keys: readonly string[]): Promise<UserItems[]> {
  const items = await pMap(keys, (key) => listItems(store, app, key, 'fresh', 'end'), CONCURRENCY);
  return (await resolveIdentities(store, app, keys)).map((identity, i) => ({
    key: keys[i],
    items: items[i],
    identity,
  }));
}

/** No segment is deleted before there is a profile item, so a head without one is already a full read. */
export async function readWhole(store: Store, app: App, head: UserItems): Promise<UserItems> {
  return ofKind(head.items, 'profile').length ? readRest(store, app, head) : head;
}

export const listSegments = ({ items }: Pick<UserItems, 'items'>): Segment[] => [
  ...findSegments(items, 'fresh'),
  ...findSegments(items, 'compacted'),
];

export const decodeFacts = (userItems: UserItems): StoredFact[] =>
  mergeFacts(decodeSegments(listSegments(userItems), userItems.identity.erasures).facts);

export function toPerson(app: App, userItems: UserItems): StoredPerson | undefined {
  const stored = decodeSegments(listSegments(userItems), userItems.identity.erasures).facts;
  const facts = mergeFacts(stored);
  const names = [...new Set(facts.filter(isName).map(({ resource }) => resource))].sort();
  const id = names.find((name) => personKey(app, name) === userItems.key);
  if (id === undefined) return undefined;
  const activity = facts.filter((fact) => !isName(fact));
  return { id, key: userItems.key, aliases: names.filter((name) => name !== id), activity, stored };
}

/** Everything held under a key, or under the one that it is linked to. */
export async function readPerson(store: Store, app: App, key: string): Promise<StoredPerson | undefined> {
  const userItems = await readWhole(store, app, await readRoot(store, app, key));
  return userItems.identity.root === userItems.key ? toPerson(app, userItems) : readPerson(store, app, key);
}

/** The items of each id in a bucket, from a key on. */
export async function* itemsByOwner(
  { table }: Store,
  app: App,
  bucket: number,
  from?: string,
): AsyncGenerator<Omit<UserItems, 'identity'>> {
  let items: RawItem[] = [];
  for await (const item of table.queryRaw(bucketPartition(app, bucket), { from })) {
    if (items.length && parseOwner(item) !== parseOwner(items[0])) {
      yield { key: parseOwner(items[0]), items };
      items = [];
    }
    items.push(item);
  }
  if (items.length) yield { key: parseOwner(items[0]), items };
}

/**
 * The people of a bucket in key order, but for any who are too large to read. Somebody who is linked or erased
 * meanwhile may appear as before or after.
 */
export async function* readBucket(store: Store, app: App, bucket: number, from?: string): AsyncGenerator<StoredPerson> {
  for await (const { key, items } of itemsByOwner(store, app, bucket, from)) {
    if (!listSegments({ items }).length) continue;
    const userItems = await resolveItems(store, app, key, items);
    const person = userItems.identity.root === key && unlessTooLarge(() => toPerson(app, userItems));
    if (person) yield person;
  }
}

/** Everybody in key order, from a key on. */
export async function* readPeople(store: Store, app: App, from?: string): AsyncGenerator<StoredPerson> {
  for (const bucket of listBuckets(from)) yield* readBucket(store, app, bucket, from);
}

/** The ids in a bucket that have segments. */
export async function listPersonKeys(store: Store, app: App, bucket: number): Promise<string[]> {
  const keys: string[] = [];
  for await (const owned of itemsByOwner(store, app, bucket)) if (listSegments(owned).length) keys.push(owned.key);
  return keys;
}

/** An id's segments one at a time, for readers that must not hold them all. */
export async function* streamSegments({ table }: Store, app: App, key: string): AsyncGenerator<Segment> {
  const { pk, sk } = itemKey(app, key, 'fresh');
  for await (const item of table.queryRaw(pk, { from: sk, to: itemKey(app, key, 'part').sk })) {
    yield* listSegments({ items: [item] });
  }
}
