import pMap from 'p-map';
import type { Activity, Person } from '../../folksonomy/activity.ts';
import type { App } from '../app.ts';
import type { Store } from '../store.ts';
import { CONCURRENCY, type Home, homesOf, readControls } from './control.ts';
import { type Entry, isErased, nameEntry, reaches } from './entries.ts';
import { personKey } from './keys.ts';
import { queueRefresh } from './messages.ts';
import { blankProfile } from './profiles.ts';
import { entriesIn, type Held, readAll, segmentsIn } from './read.ts';
import { segmentsOf } from './segments.ts';

export interface Delivery {
  /** From `readStamp`, at acceptance. It must be the same on every retry. */
  stamp: number;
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
  const homes = await homesOf(store, app, keys);
  const skipped: Activity[] = [];
  const parcels = people.map(({ id, activity }, i): Parcel => {
    const home = homes[i];
    const stamp = Math.max(delivery.stamp, home.since);
    const entries: Entry[] = [];
    for (const fact of activity) {
      const { system, resource, tag, verb, time, text } = fact;
      if (isUnwanted(home, fact, delivery)) skipped.push(fact);
      else entries.push({ system, resource, tag, verb, time, text, stamp });
    }
    const systems = new Set(home.path.length ? [] : entries.map(({ system }) => system));
    for (const system of systems) entries.push(nameEntry(id, system, stamp));
    return { root: home.root, entries };
  });
  return { keys: await deliver(store, app, parcels), skipped };
}

/** Accepted before an erasure, or dated before it. What people bring themselves afterwards is welcome at any age. */
export function isUnwanted(
  { erasures }: Home,
  { system, time }: Pick<Activity, 'system' | 'time'>,
  { stamp, origin }: Delivery,
): boolean {
  if (!erasures.length) return false;
  // An event that is dated to the second may have happened at the end of that second.
  const latest = origin === 'own' ? Infinity : origin === 'events' && time % 1000 === 0 ? time + 999 : time;
  const predates = erasures.some((erasure) => erasure.time && latest < erasure.time && reaches(erasure, system));
  return predates || isErased(erasures, { system, stamp });
}

interface Parcel {
  root: string;
  entries: Entry[];
}

/** Puts fresh segments, and then forwards those whose root has been linked meanwhile. Returns the roots written to. */
export async function deliver(store: Store, app: App, parcels: readonly Parcel[]): Promise<string[]> {
  await store.table.putAll(parcels.flatMap(({ root, entries }) => segmentsOf(app, root, entries)));
  const roots = parcels.filter(({ entries }) => entries.length).map(({ root }) => root);
  const linked = [...(await readControls(store, app, roots))].filter(([, { link }]) => link).map(([key]) => key);
  await forward(store, app, linked);
  return roots;
}

/** Moves whatever linked ids hold to their roots. */
export async function forward(store: Store, app: App, keys: readonly string[]): Promise<void> {
  for (let left = keys; left.length;) {
    const linked = (await readAll(store, app, left)).filter(({ key, home }) => home.root !== key);
    left = await forwardHeld(store, app, linked);
  }
}

/** Returns the keys for which it has to be done again from a new read. */
export async function forwardHeld(store: Store, app: App, linked: readonly Held[]): Promise<string[]> {
  const parcels = linked.map((held) => {
    const { root, since } = held.home;
    return { root, entries: entriesIn(held).map((entry) => ({ ...entry, stamp: Math.max(entry.stamp, since) })) };
  });
  const changes = parcels.reduce((sum, { entries }) => sum + entries.length, 0);
  await queueRefresh(store, app, await deliver(store, app, parcels), { changes });
  const isBlank = await pMap(linked, (held) => blankProfile(store, app, held), CONCURRENCY);
  await store.table.deleteAll(linked.filter((_, i) => isBlank[i]).flatMap(segmentsIn));
  return linked.filter((_, i) => !isBlank[i]).map(({ key }) => key);
}
