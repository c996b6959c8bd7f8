import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { App } from '../../store/app.ts';
import type { Store } from '../../store/store.ts';
import { mergeByAccount, mergeFacts } from '../../store/people/facts.ts';
import {
  hasStrayParts,
  isCurrent,
  isReadAfter,
  deriveProfile,
  writeCachedProfile,
} from '../../store/people/profiles.ts';
import { type UserItems, readHead, readRest, readWhole, listSegments } from '../../store/people/read.ts';
import {
  countBytes,
  decodeSegments,
  encodeSegments,
  findSegments,
  parseGeneration,
  putSegments,
} from '../../store/people/segments.ts';
import { ensureFingerprint } from './fingerprint.ts';
import { forwardItems, returnUnlinked } from './forward.ts';

/** Every request reads generation 0. It may grow to an eighth of the rest, within these bounds. */
const FRESH_BYTES = { least: 4096, most: 32_768 };

export interface RefreshOptions {
  /** A refresh that began after this has done the work, whatever has been written since. */
  askedAt?: number;
  /** Read every segment even under a current profile, to find what an interrupted refresh left behind. */
  thorough?: boolean;
}

/** Brings an id's profile up to date, and compacts or forwards its segments. Without `knowledge` it gets no fingerprint. */
export async function refreshPerson(
  store: Store,
  app: App,
  key: string,
  knowledge: Knowledge | undefined,
  { askedAt = Infinity, thorough = false }: RefreshOptions = {},
): Promise<void> {
  const readAt = Date.now();
  const head = await readHead(store, app, key);
  const readsAll = thorough || head.identity.root !== key;
  if (!readsAll && (isCurrent(head, knowledge?.id) || isReadAfter(head, askedAt))) return;
  const userItems = await (readsAll ? readRest : readWhole)(store, app, head);
  const done =
    userItems.identity.root === key
      ? await compactAndCache(store, app, userItems, knowledge, readAt)
      : !(await forwardItems(store, app, [userItems])).length;
  if (!done) await refreshPerson(store, app, key, knowledge, { thorough: true });
}

/** False when another refresh wrote its profile first. */
async function compactAndCache(
  store: Store,
  app: App,
  userItems: UserItems,
  knowledge: Knowledge | undefined,
  readAt: number,
): Promise<boolean> {
  const segments = listSegments(userItems);
  const { facts: kept, counts } = decodeSegments(segments, userItems.identity.erasures);
  const isOutdated = segments.some(({ outdated }) => outdated);
  const merged = mergeByAccount(kept);
  const facts = await returnUnlinked(store, app, userItems.key, merged);
  const hasLost = counts.erased > 0 || facts.length < merged.length;
  const compacts = hasLost || isOutdated || counts.stored > 1.5 * facts.length || hasTooManyFresh(userItems);
  if (!compacts && isCurrent(userItems, knowledge?.id) && !hasStrayParts(userItems)) return true;

  if (compacts) {
    const generation = Math.max(0, ...findSegments(userItems.items, 'compacted').map(parseGeneration)) + 1;
    await putSegments(store, encodeSegments(app, userItems.key, facts, generation));
  }
  const profile = deriveProfile(facts.some(({ account }) => account) ? mergeFacts(facts) : facts);
  const fingerprint = knowledge && ensureFingerprint({ profile }, knowledge);
  if (!(await writeCachedProfile(store, app, userItems, { profile, fingerprint }, { compacted: compacts, readAt })))
    return false;
  if (compacts) await store.table.deleteAll(segments);
  return true;
}

function hasTooManyFresh({ items }: UserItems): boolean {
  const allowed = Math.max(
    FRESH_BYTES.least,
    Math.min(FRESH_BYTES.most, countBytes(findSegments(items, 'compacted')) / 8),
  );
  return countBytes(findSegments(items, 'fresh')) > allowed;
}
