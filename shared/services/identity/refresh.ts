import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { App } from '../../store/app.ts';
import type { Store } from '../../store/store.ts';
import { merge, surviving } from '../../store/people/facts.ts';
import { isCurrent, isReadAfter, profileFrom, writeCachedProfile } from '../../store/people/profiles.ts';
import { type UserItems, readHead, readRest, readWhole, segmentsIn } from '../../store/people/read.ts';
import {
  countBytes,
  decodeSegments,
  encodeSegments,
  findSegments,
  generationOf,
  putSegments,
} from '../../store/people/segments.ts';
import { fingerprintFor } from './fingerprint.ts';
import { forwardItems } from './write.ts';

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
      : !(await forwardItems(store, app, [held])).length;
  if (!done) await refreshPerson(store, app, key, knowledge, { thorough: true });
}

/** False when another refresh wrote its profile first. */
async function rewrite(
  store: Store,
  app: App,
  held: UserItems,
  knowledge: Knowledge,
  readAt: number,
): Promise<boolean> {
  const segments = segmentsIn(held);
  const stored = decodeSegments(segments);
  const kept = surviving(stored, held.home.erasures);
  const entries = merge(kept);
  const compacts = kept.length < stored.length || stored.length > 1.5 * entries.length || isTopHeavy(held);
  if (!compacts && isCurrent(held, knowledge.id)) return true;

  if (compacts) {
    const generation = Math.max(0, ...findSegments(held.items, 'compacted').map(generationOf)) + 1;
    await putSegments(store, encodeSegments(app, held.key, entries, generation));
  }
  const profile = profileFrom(entries);
  const fingerprint = fingerprintFor({ profile }, knowledge);
  if (!(await writeCachedProfile(store, app, held, { profile, fingerprint }, { compacted: compacts, readAt })))
    return false;
  if (compacts) await store.table.deleteAll(segments);
  return true;
}

function isTopHeavy({ items }: UserItems): boolean {
  const allowed = Math.max(
    FRESH_BYTES.least,
    Math.min(FRESH_BYTES.most, countBytes(findSegments(items, 'compacted')) / 8),
  );
  return countBytes(findSegments(items, 'fresh')) > allowed;
}
