import { LIMITS } from '../../contract/limits.ts';
import { measureActivity } from '../../domain/activity.ts';
import type { App } from '../../store/app.ts';
import { changeControl, readControl, type ResolvedIdentity } from '../../store/people/control.ts';
import { mergeFacts, type StoredFact } from '../../store/people/facts.ts';
import { decodeFacts, readAll } from '../../store/people/read.ts';
import { unlessTooLarge } from '../../store/people/segments.ts';
import type { Store } from '../../store/store.ts';

// What one person may hold. Writes keep an estimate, and a person is read only when that passes the limit.

export const OVER_LIMIT = `A person can hold ${LIMITS.personSize / 1e6} million characters of activity, about 800,000 assignments, and this would be more`;

/** A smaller write is counted as this much or not at all, at random, so that it seldom costs a write of its own. */
const UNIT = LIMITS.personSize / 64;

/** Adds facts that have been written to their root's estimate. */
export async function countWritten(store: Store, app: App, root: string, facts: readonly StoredFact[]): Promise<void> {
  const added = measureActivity(facts);
  if (Math.random() * UNIT >= added) return;
  for (;;) {
    const control = await readControl(store, app, root);
    if (await changeControl(store, app, root, control, { size: (control.size ?? 0) + Math.max(added, UNIT) })) return;
  }
}

/** Whether a person can take these facts. Removals, and large writes that add nothing, are taken even at the limit. */
export async function hasRoom(
  store: Store,
  app: App,
  { root, control, erasures }: ResolvedIdentity,
  facts: readonly StoredFact[],
): Promise<boolean> {
  const added = measureActivity(facts);
  if (!added || (control.size ?? 0) + added <= LIMITS.personSize) return true;
  const latestErasure = Math.max(0, ...erasures.map(({ sequence }) => sequence));
  const isSmall = added < UNIT;
  if (control.fullSince === latestErasure && isSmall && !facts.some(({ verb }) => verb === 'remove')) return false;

  const held = await readHeld(store, app, root);
  const size = held ? measureActivity(held) : LIMITS.personSize;
  const fits = held !== undefined && isWithinLimit([...held, ...facts], size);
  // Whoever wins a race for the item has counted a write, which can only lead to another reading.
  const fullSince = !fits && isSmall ? latestErasure : undefined;
  await changeControl(store, app, root, control, { size, fullSince });
  return fits;
}

/** Whether two people fit into one. */
export async function fitTogether(
  store: Store,
  app: App,
  source: ResolvedIdentity,
  target: ResolvedIdentity,
): Promise<boolean> {
  if (!source.control.size) return true;
  // Other links may have added to the target since it was resolved.
  const { size = 0 } = await readControl(store, app, target.root);
  if (source.control.size + size <= LIMITS.personSize) return true;
  const held = await Promise.all([source, target].map(({ root }) => readHeld(store, app, root)));
  return held.every((facts) => facts !== undefined) && isWithinLimit(held.flat());
}

function isWithinLimit(facts: readonly StoredFact[], before = 0): boolean {
  return measureActivity(mergeFacts(facts)) <= Math.max(LIMITS.personSize, before);
}

/** Undefined when there is too much to read. */
async function readHeld(store: Store, app: App, key: string): Promise<StoredFact[] | undefined> {
  const [userItems] = await readAll(store, app, [key]);
  return unlessTooLarge(() => decodeFacts(userItems));
}
