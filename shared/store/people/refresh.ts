import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { App } from '../app.ts';
import type { Store } from '../store.ts';
import { merge, surviving } from './entries.ts';
import { ofKind } from './keys.ts';
import { fingerprintFor, isCurrent, isReadAfter, profileFrom, writePortrait } from './profiles.ts';
import { type Held, readHead, readRest, readWhole, segmentsIn } from './read.ts';
import { bytesOf, entriesOf, generationOf, type Segment, segmentsOf } from './segments.ts';
import { forwardHeld } from './write.ts';

/** Every request reads generation 0. It may grow to an eighth of the rest, within these bounds. */
const FRESH_BYTES = { least: 4096, most: 32_768 };

export interface Occasion {
  /** A refresh that began after this has done the work, whatever has been written since. */
  askedAt?: number;
  /** Read every segment even under a current profile, to find what an interrupted refresh left behind. */
  thorough?: boolean;
}

/** Brings an id's profile up to date, and compacts or forwards its segments. */
export async function refreshPerson(
  store: Store,
  app: App,
  key: string,
  knowledge: Knowledge,
  { askedAt = Infinity, thorough = false }: Occasion = {},
): Promise<void> {
  const readAt = Date.now();
  const head = await readHead(store, app, key);
  const readsAll = thorough || head.home.root !== key;
  if (!readsAll && (isCurrent(head, knowledge.id) || isReadAfter(head, askedAt))) return;
  const held = await (readsAll ? readRest : readWhole)(store, app, head);
  const done =
    held.home.root === key
      ? await rewrite(store, app, held, knowledge, readAt)
      : !(await forwardHeld(store, app, [held])).length;
  if (!done) await refreshPerson(store, app, key, knowledge, { thorough: true });
}

/** False when another refresh wrote its profile first. */
async function rewrite(store: Store, app: App, held: Held, knowledge: Knowledge, readAt: number): Promise<boolean> {
  const segments = segmentsIn(held);
  const stored = entriesOf(segments);
  const kept = surviving(stored, held.home.erasures);
  const entries = merge(kept);
  const compacts = kept.length < stored.length || stored.length > 1.5 * entries.length || isTopHeavy(held);
  if (!compacts && isCurrent(held, knowledge.id)) return true;

  if (compacts) {
    const generation = Math.max(0, ...ofKind<Segment>(held.items, 'compacted').map(generationOf)) + 1;
    await store.table.putAll(segmentsOf(app, held.key, entries, generation));
  }
  const profile = profileFrom(entries);
  const fingerprint = fingerprintFor({ profile }, knowledge);
  if (!(await writePortrait(store, app, held, { profile, fingerprint }, { compacted: compacts, readAt }))) return false;
  if (compacts) await store.table.deleteAll(segments);
  return true;
}

function isTopHeavy({ items }: Held): boolean {
  const allowed = Math.max(FRESH_BYTES.least, Math.min(FRESH_BYTES.most, bytesOf(ofKind(items, 'compacted')) / 8));
  return bytesOf(ofKind(items, 'fresh')) > allowed;
}
