import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { recordType } from '../../core/record-type.ts';
import { upgradeTag } from '../../core/tag.ts';
import { buildProfile, type Personomy, type Profile, sortProfile } from '../../domain/personomy.ts';
import type { App } from '../app.ts';
import { upgradeItem } from '../aws/item.ts';
import { randomId } from '../id.ts';
import { fitToMemory } from '../memory.ts';
import type { Store } from '../store.ts';
import { type StoredFact, isName, mergeFacts } from './facts.ts';
import { itemKey, ofKind, parseItemName, personKey } from './keys.ts';
import { listSegments, type UserItems, readRoot, readWhole } from './read.ts';
import { compress, decodeSegments, decompress, ITEM_BYTES } from './segments.ts';
import { findUnlinked } from './unlinked.ts';

/** A cache of a full read. It is replaced whole and never added to, which would count a repeated fact twice. */
interface ProfileItem {
  version: string;
  /** See `hashCovered`. Absent when the item is blank. */
  covers?: string;
  /** The id of the knowledge base behind the fingerprint. */
  knowledge?: string;
  /** When the read that it was made from began. */
  readAt?: number;
  /** A `PackedProfile`, compressed; or for a large one, the number of items that hold it. */
  data?: Uint8Array;
  parts?: number;
  /** The profile is in order of arrival, and not yet in that of `sortProfile`. */
  unsorted?: true;
}

/** An unsorted profile counts as made with no knowledge base, so that the next refresh writes it again. */
const PROFILE = recordType<ProfileItem>('profile', [
  (old: object) => ({ ...old, unsorted: true, knowledge: undefined }),
]);
const PROFILE_PART = recordType<{ data: Uint8Array }>('part of a profile');

export interface CachedProfile {
  /** Undefined for somebody of whom nothing is held. */
  profile?: Profile;
  /** The id of a knowledge base, and a weight for each of its topics unless nothing was recognised. */
  fingerprint?: { knowledge: string; weights?: number[] };
}

interface PackedProfile extends Omit<CachedProfile, 'profile'> {
  personomies?: [system: string, Omit<Personomy, 'tags'> & { tags: [string, number][] }][];
}

/** Every request reads the profile item, so more than this goes into parts, which a handler reads once. */
const INLINE_BYTES = 16_000;

function findProfileItem({ items }: UserItems): ProfileItem | undefined {
  const [item] = ofKind(items, 'profile');
  return item && upgradeItem(PROFILE, item);
}

/** A digest of what a profile covers: the erasures, and the segments that are left in generation 0. */
function hashCovered({ items, identity }: UserItems, compacted = false): string {
  const fresh = compacted ? [] : ofKind(items, 'fresh').map(({ sk }) => sk);
  return hash('sha256', JSON.stringify([fresh, identity.erasures.map(({ sequence }) => sequence)]), 'base64').slice(
    0,
    22,
  );
}

export function isCurrent(userItems: UserItems, knowledge?: string): boolean {
  const item = findProfileItem(userItems);
  return item?.covers === hashCovered(userItems) && item.knowledge === knowledge;
}

/** Parts that a writer left when it lost a race or was interrupted. Replacing the profile deletes them. */
export function hasStrayParts(userItems: UserItems): boolean {
  const version = findProfileItem(userItems)?.version;
  return ofKind(userItems.items, 'part').some((part) => !version || !parseItemName(part).startsWith(version));
}

/** Clocks that disagree may leave a profile behind, which makes requests slower and never wrong. */
export function isReadAfter(userItems: UserItems, time: number): boolean {
  return (findProfileItem(userItems)?.readAt ?? 0) > time;
}

export function deriveProfile(facts: readonly StoredFact[]): Profile | undefined {
  return facts.length ? buildProfile(facts.filter((fact) => !isName(fact))) : undefined;
}

const cachedProfiles = new LRUCache<string, CachedProfile>({
  max: 100,
  maxSize: fitToMemory(2_000_000, 1769),
  sizeCalculation: ({ profile }) =>
    [...(profile?.values() ?? [])].reduce(
      (sum, { tags, tagged, untagged }) => sum + tags.size + tagged.length + untagged.length,
      1,
    ),
});

/** A person's profile with everything acknowledged so far, in one Query when it is current. It must not be changed. */
export async function readProfile(store: Store, app: App, person: string): Promise<Profile | undefined> {
  return (await readCachedProfile(store, app, person)).profile;
}

/** The profile, with the stored fingerprint when that is current. */
export async function readCachedProfile(store: Store, app: App, person: string): Promise<CachedProfile> {
  const head = await readRoot(store, app, personKey(app, person));
  const [item, cover] = [findProfileItem(head), hashCovered(head)];
  const cacheKey = `${head.key} ${item?.version} ${cover}`;
  let cached = cachedProfiles.get(cacheKey);
  if (!cached && item?.covers === cover) cached = await loadCachedProfile(store, app, head.key, item);
  if (!cached) {
    const userItems = await readWhole(store, app, head);
    if (userItems.identity.root !== userItems.key) return readCachedProfile(store, app, person);
    const { facts } = decodeSegments(listSegments(userItems), userItems.identity.erasures);
    const gone = await findUnlinked(store, app, head.key, facts);
    cached = { profile: deriveProfile(mergeFacts(facts.filter(({ account = '' }) => !gone.has(account)))) };
  }
  cachedProfiles.set(cacheKey, cached);
  return cached;
}

/** Undefined when a newer profile has replaced the parts, or when a tag has since changed its form. */
async function loadCachedProfile(
  { table }: Store,
  app: App,
  key: string,
  item: ProfileItem,
): Promise<CachedProfile | undefined> {
  const { pk, sk } = itemKey(app, key, 'part', item.version);
  const parts = item.data ? [{ data: item.data }] : await table.list(PROFILE_PART, pk, { prefix: sk });
  if (parts.length < (item.parts ?? 1)) return undefined;
  const { personomies, fingerprint } = decompress<PackedProfile>(Buffer.concat(parts.map(({ data }) => data)));
  if (personomies?.some(([, { tags }]) => tags.some(([tag]) => upgradeTag(tag) !== tag))) return undefined;
  const profile =
    personomies && new Map(personomies.map(([system, one]) => [system, { ...one, tags: new Map(one.tags) }]));
  // A fingerprint may depend on the order of the tags that it was made from.
  return item.unsorted ? { profile: profile && sortProfile(profile) } : { profile, fingerprint };
}

/** Replaces the profile that `userItems` has. False when another writer has done so first. */
export async function writeCachedProfile(
  store: Store,
  app: App,
  userItems: UserItems,
  { profile, fingerprint }: CachedProfile,
  { compacted, readAt }: { compacted: boolean; readAt: number },
): Promise<boolean> {
  const personomies = profile && [...profile].map(([system, one]) => [system, { ...one, tags: [...one.tags] }]);
  const data = compress({ personomies, fingerprint });
  const item = {
    version: randomId(),
    covers: hashCovered(userItems, compacted),
    knowledge: fingerprint?.knowledge,
    readAt,
  };
  if (data.length <= INLINE_BYTES) return replaceProfile(store, app, userItems, { ...item, data });
  const parts = Array.from({ length: Math.ceil(data.length / ITEM_BYTES) }, (_, i) => ({
    ...itemKey(app, userItems.key, 'part', item.version + String(i).padStart(4, '0')),
    data: data.subarray(i * ITEM_BYTES, (i + 1) * ITEM_BYTES),
  }));
  await store.table.putAll(PROFILE_PART, parts);
  return replaceProfile(store, app, userItems, { ...item, parts: parts.length });
}

/** Leaves an item that holds nothing, so that a refresh which is under way cannot put the old profile back. */
export function blankProfile(store: Store, app: App, userItems: UserItems): Promise<boolean> {
  return replaceProfile(store, app, userItems, { version: randomId() });
}

async function replaceProfile({ table }: Store, app: App, userItems: UserItems, item: ProfileItem): Promise<boolean> {
  const replaced = await table.put(
    PROFILE,
    { ...itemKey(app, userItems.key, 'profile'), ...item },
    {
      if: 'attribute_not_exists(#pk) OR #version = :version',
      values: { version: findProfileItem(userItems)?.version ?? '' },
    },
  );
  if (replaced) await table.deleteAll(ofKind(userItems.items, 'part'));
  return replaced;
}
