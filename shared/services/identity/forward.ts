import pMap from 'p-map';
import type { App } from '../../store/app.ts';
import type { Store } from '../../store/store.ts';
import { CONCURRENCY, readControls, type ResolvedIdentity } from '../../store/people/control.ts';
import { mergeByAccount, nameFact, type StoredFact, withoutErased } from '../../store/people/facts.ts';
import { recordMoves } from '../../store/people/moves.ts';
import { queueRefresh } from '../../store/people/refresh-queue.ts';
import { blankProfile } from '../../store/people/profiles.ts';
import { type UserItems, readAll, listSegments } from '../../store/people/read.ts';
import { decodeSegments, encodeSegments, putSegments } from '../../store/people/segments.ts';
import { findUnlinked } from '../../store/people/unlinked.ts';
import { countWritten } from './capacity.ts';

// Facts belong at the root of the id that they came from. These functions take them there.

export interface FactsForRoot {
  root: string;
  facts: StoredFact[];
}

/** Puts fresh segments, and then forwards those whose root has been linked meanwhile. Returns the roots written to. */
export async function putFacts(store: Store, app: App, all: readonly FactsForRoot[]): Promise<string[]> {
  const writes = all.filter(({ facts }) => facts.length);
  const segments = writes.flatMap(({ root, facts }) => encodeSegments(app, root, facts));
  await putSegments(store, segments);
  for (const { root, facts } of writes) await countWritten(store, app, root, facts);
  const roots = writes.map(({ root }) => root);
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
  const copies = linked.map(({ key, items, identity }): Copy => {
    const { facts } = decodeSegments(listSegments({ items }), identity.erasures);
    return { from: key, to: identity, facts: mergeByAccount(facts) };
  });
  await copyFacts(store, app, copies);
  const isBlank = await pMap(linked, (userItems) => blankProfile(store, app, userItems), CONCURRENCY);
  await store.table.deleteAll(linked.filter((_, i) => isBlank[i]).flatMap(listSegments));
  return linked.filter((_, i) => !isBlank[i]).map(({ key }) => key);
}

/** Copies the facts of accounts that have been unlinked from `root` to where they now belong. Returns the others. */
export async function returnUnlinked(store: Store, app: App, root: string, facts: StoredFact[]): Promise<StoredFact[]> {
  const gone = await findUnlinked(store, app, root, facts);
  if (!gone.size) return facts;
  const byAccount = Map.groupBy(facts, ({ account = '' }) => (gone.has(account) ? account : ''));
  const copies = Array.from(gone, ([account, to]) => {
    const own = byAccount.get(account)!;
    const { system, sequence } = own.reduce((a, b) => (b.sequence > a.sequence ? b : a));
    return { from: root, to, facts: withoutErased([...own, nameFact(account, system, sequence)], to.erasures) };
  });
  await copyFacts(store, app, copies);
  return byAccount.get('') ?? [];
}

interface Copy {
  from: string;
  to: ResolvedIdentity;
  facts: StoredFact[];
}

async function copyFacts(store: Store, app: App, all: readonly Copy[]): Promise<void> {
  const copies = all.filter(({ facts }) => facts.length);
  const writes = copies.map(({ to: { root, since }, facts }) => ({
    root,
    facts: facts.map((fact) => ({ ...fact, sequence: Math.max(fact.sequence, since) })),
  }));
  const changes = writes.reduce((sum, { facts }) => sum + facts.length, 0);
  await queueRefresh(store, app, await putFacts(store, app, writes), { changes });
  await recordMoves(
    store,
    app,
    copies.map(({ from, to }) => ({ from, to: to.root })),
  );
}
