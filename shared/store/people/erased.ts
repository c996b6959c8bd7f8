import { LIMITS } from '../../contract/limits.ts';
import { measureActivity } from '../../domain/activity.ts';
import type { App } from '../app.ts';
import type { Key } from '../aws/item.ts';
import type { Store } from '../store.ts';
import { type ResolvedIdentity, resolveIdentity } from './control.ts';
import { isErased, isName } from './facts.ts';
import { personKey } from './keys.ts';
import { streamSegments } from './read.ts';
import { decodeSegment, unlessTooLarge } from './segments.ts';

// What an erasure reads and deletes. It holds one segment at a time, and so works whatever a person has stored.

const SEARCHED_SIZE = 2 * LIMITS.personSize;
/** As many keys as a receipt has room for. */
const MAX_NAMES = 10_000;
const DELETED_AT_ONCE = 25;

/**
 * The keys of a person's ids, or none if nothing is held. The search is bounded. An id that it misses is erased all the
 * same, when its link is next followed.
 */
export async function findIds(store: Store, app: App, { root, erasures }: ResolvedIdentity): Promise<string[]> {
  const keys = new Set<string>();
  let size = 0;
  for await (const segment of streamSegments(store, app, root)) {
    const facts = unlessTooLarge(() => decodeSegment(segment));
    for (const fact of facts ?? [])
      if (isName(fact) && !isErased(erasures, fact)) keys.add(personKey(app, fact.resource));
    size += facts ? measureActivity(facts) : Infinity;
    if (size > SEARCHED_SIZE || keys.size > MAX_NAMES) return [root, ...keys].slice(0, MAX_NAMES);
  }
  return [...keys];
}

/** Whether anything is stored under these keys, erased or not. */
export async function hasSegments(store: Store, app: App, keys: readonly string[]): Promise<boolean> {
  for (const key of keys) if (!(await streamSegments(store, app, key).next()).done) return true;
  return false;
}

/**
 * Deletes the segments that hold nothing but erased facts, and leaves the others to compaction. One that is too large to
 * read is from format 1, and goes with an erasure of the `whole` person.
 */
export async function deleteErasedSegments(store: Store, app: App, key: string, whole: boolean): Promise<void> {
  const { erasures } = await resolveIdentity(store, app, key);
  const erased: Key[] = [];
  for await (const segment of streamSegments(store, app, key)) {
    const isGone = unlessTooLarge(() => decodeSegment(segment))?.every((fact) => isErased(erasures, fact)) ?? whole;
    if (isGone) erased.push({ pk: segment.pk, sk: segment.sk });
    if (erased.length === DELETED_AT_ONCE) await store.table.deleteAll(erased.splice(0));
  }
  await store.table.deleteAll(erased);
}
