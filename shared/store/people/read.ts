import pMap from 'p-map';
import type { Person } from '../../domain/activity.ts';
import type { App } from '../app.ts';
import type { RawItem } from '../aws/item.ts';
import type { Store } from '../store.ts';
import { CONCURRENCY, findControl, type ResolvedIdentity, resolveIdentities, resolveIdentity } from './control.ts';
import { type StoredFact, isName, mergeFacts, withoutErased } from './facts.ts';
import {
  chooseBucket,
  bucketPartition,
  BUCKETS,
  itemKey,
  type PersonItemKind,
  ofKind,
  parseOwner,
  personKey,
} from './keys.ts';
import { decodeSegments, findSegments, type Segment } from './segments.ts';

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

async function resolveItems(store: Store, app: App, key: string, items: RawItem[]): Promise<UserItems> {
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
  mergeFacts(withoutErased(decodeSegments(listSegments(userItems)), userItems.identity.erasures));

function toPerson(app: App, userItems: UserItems): StoredPerson | undefined {
  const facts = decodeFacts(userItems);
  const names = [...new Set(facts.filter(isName).map(({ resource }) => resource))].sort();
  const id = names.find((name) => personKey(app, name) === userItems.key);
  if (id === undefined) return undefined;
  const activity = facts.filter((fact) => !isName(fact));
  return { id, key: userItems.key, aliases: names.filter((name) => name !== id), activity };
}

/** Everything held under a key, or under the one that it is linked to. */
export async function readPerson(store: Store, app: App, key: string): Promise<StoredPerson | undefined> {
  const userItems = await readWhole(store, app, await readRoot(store, app, key));
  return userItems.identity.root === userItems.key ? toPerson(app, userItems) : readPerson(store, app, key);
}

/** The items of each id in a bucket that has segments, from a key on. */
async function* itemsByOwner(
  { table }: Store,
  app: App,
  bucket: number,
  from?: string,
): AsyncGenerator<[key: string, items: RawItem[]]> {
  let items: RawItem[] = [];
  for await (const item of table.queryRaw(bucketPartition(app, bucket), { from })) {
    if (items.length && parseOwner(item) !== parseOwner(items[0])) {
      if (listSegments({ items }).length) yield [parseOwner(items[0]), items];
      items = [];
    }
    items.push(item);
  }
  if (listSegments({ items }).length) yield [parseOwner(items[0]), items];
}

/** The people of a bucket in key order. Somebody who is linked or erased meanwhile may appear as before or after. */
export async function* readBucket(store: Store, app: App, bucket: number, from?: string): AsyncGenerator<StoredPerson> {
  for await (const [key, items] of itemsByOwner(store, app, bucket, from)) {
    const userItems = await resolveItems(store, app, key, items);
    const person = userItems.identity.root === key ? toPerson(app, userItems) : undefined;
    if (person) yield person;
  }
}

/** Everybody in key order, from a key on. */
export async function* readPeople(store: Store, app: App, from?: string): AsyncGenerator<StoredPerson> {
  for (let bucket = from ? chooseBucket(from) : 0; bucket < BUCKETS; bucket++)
    yield* readBucket(store, app, bucket, from);
}

export function listPersonKeys(store: Store, app: App, bucket: number): Promise<string[]> {
  return Array.fromAsync(itemsByOwner(store, app, bucket), ([key]) => key);
}
