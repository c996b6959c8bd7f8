import pMap from 'p-map';
import type { Activity, Person } from '../../domain/activity.ts';
import type { App } from '../../store/app.ts';
import type { Store } from '../../store/store.ts';
import { CONCURRENCY, type ResolvedIdentity, resolveIdentities, readControls } from '../../store/people/control.ts';
import { type StoredFact, isErased, nameFact, reaches } from '../../store/people/facts.ts';
import { personKey } from '../../store/people/keys.ts';
import { queueRefresh } from '../../store/people/refresh-queue.ts';
import { blankProfile } from '../../store/people/profiles.ts';
import { decodeFacts, type UserItems, readAll, listSegments } from '../../store/people/read.ts';
import { encodeSegments, putSegments } from '../../store/people/segments.ts';

export interface Delivery {
  /** From `readSequence`, at acceptance. It must be the same on every retry. */
  sequence: number;
  /** The app's table, a person's own upload, or live events. */
  origin: 'table' | 'own' | 'events';
}

interface Written {
  /** The people whose profiles are now behind, for `queueRefresh`. */
  keys: string[];
  /** The facts that were left out because their person had been erased. */
  skipped: Activity[];
}

/** Stores facts for good: the next read sees them. An id may come several times. Times are whole numbers. */
export async function writeActivity(
  store: Store,
  app: App,
  people: readonly Person[],
  delivery: Delivery,
): Promise<Written> {
  const keys = people.map(({ id }) => personKey(app, id));
  const identities = await resolveIdentities(store, app, keys);
  const skipped: Activity[] = [];
  const writes = people.map(({ id, activity }, i): FactsForRoot => {
    const identity = identities[i];
    const sequence = Math.max(delivery.sequence, identity.since);
    const facts: StoredFact[] = [];
    for (const fact of activity) {
      const { system, resource, tag, verb, time, text } = fact;
      if (isUnwanted(identity, fact, delivery)) skipped.push(fact);
      else facts.push({ system, resource, tag, verb, time, text, sequence });
    }
    const systems = new Set(identity.path.length ? [] : facts.map(({ system }) => system));
    for (const system of systems) facts.push(nameFact(id, system, sequence));
    return { root: identity.root, facts };
  });
  return { keys: await putFacts(store, app, writes), skipped };
}

/** Accepted before an erasure, or dated before it. A person's own later upload is taken whatever its dates. */
export function isUnwanted(
  { erasures }: ResolvedIdentity,
  { system, time }: Pick<Activity, 'system' | 'time'>,
  { sequence, origin }: Delivery,
): boolean {
  if (!erasures.length) return false;
  // An event that is dated to the second may have happened at the end of that second.
  const latest = origin === 'own' ? Infinity : origin === 'events' && time % 1000 === 0 ? time + 999 : time;
  const predates = erasures.some((erasure) => erasure.time && latest < erasure.time && reaches(erasure, system));
  return predates || isErased(erasures, { system, sequence });
}

interface FactsForRoot {
  root: string;
  facts: StoredFact[];
}

/** Puts fresh segments, and then forwards those whose root has been linked meanwhile. Returns the roots written to. */
export async function putFacts(store: Store, app: App, writes: readonly FactsForRoot[]): Promise<string[]> {
  const segments = writes.flatMap(({ root, facts }) => encodeSegments(app, root, facts));
  await putSegments(store, segments);
  const roots = writes.filter(({ facts }) => facts.length).map(({ root }) => root);
  const linked = [...(await readControls(store, app, roots))].filter(([, { link }]) => link).map(([key]) => key);
  await forward(store, app, linked);
  return roots;
}

/** Moves whatever linked ids hold to their roots. */
export async function forward(store: Store, app: App, keys: readonly string[]): Promise<void> {
  for (let left = keys; left.length;) {
    const linked = (await readAll(store, app, left)).filter(({ key, identity }) => identity.root !== key);
    left = await forwardItems(store, app, linked);
  }
}

/** Returns the keys for which it has to be done again from a new read. */
export async function forwardItems(store: Store, app: App, linked: readonly UserItems[]): Promise<string[]> {
  const writes = linked.map((userItems) => {
    const { root, since } = userItems.identity;
    return {
      root,
      facts: decodeFacts(userItems).map((fact) => ({ ...fact, sequence: Math.max(fact.sequence, since) })),
    };
  });
  const changes = writes.reduce((sum, { facts }) => sum + facts.length, 0);
  await queueRefresh(store, app, await putFacts(store, app, writes), { changes });
  const isBlank = await pMap(linked, (userItems) => blankProfile(store, app, userItems), CONCURRENCY);
  await store.table.deleteAll(linked.filter((_, i) => isBlank[i]).flatMap(listSegments));
  return linked.filter((_, i) => !isBlank[i]).map(({ key }) => key);
}
