import { orderBy, positions } from '../core/order.ts';
import { cumulate, buildMatrix } from '../core/sparse-matrix.ts';
import { type Dictionary, buildDictionary, find, sizeOf, encodeStrings } from '../core/strings.ts';
import type { System } from './activity.ts';
import {
  type Catalogue,
  type Corpus,
  DELETED,
  DISLIKE,
  type Folksonomy,
  HIDDEN,
  NO_RESOURCE,
  type Rows,
  SHOWN,
} from './corpus.ts';
import { looksLikePostId } from './posts.ts';
import type { ListedResource } from './resource.ts';
import type { Shard, SystemShard } from './shard.ts';

/** A system's part of a shard, with the corpus's numbers for the shard's users and tags. */
interface NumberedShard extends SystemShard {
  userNumbers: Int32Array;
  tagNumbers: Int32Array;
}

/** The corpus is the same however the people were ordered or split into shards. */
export function assemble(
  systems: readonly System[],
  shards: readonly Shard[],
  resources: readonly ListedResource[],
): Corpus {
  const [users, userNumbers] = mergeDictionaries(shards.map((shard) => shard.users));
  const [tags, tagNumbers] = mergeDictionaries([
    ...shards.map((shard) => shard.tags),
    resources.flatMap((r) => r.tags ?? []),
  ]);
  const parts = shards.flatMap((shard, i) =>
    shard.systems.map((system) => ({ ...system, userNumbers: userNumbers[i], tagNumbers: tagNumbers[i] })),
  );
  const folksonomies = systems
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .map((system): Folksonomy => {
      const own = parts.filter(({ name }) => name === system.name);
      const listed = resources.filter((resource) => resource.system === system.name);
      const [ids, numbers] = mergeDictionaries([...own.map((part) => part.resources), listed.map(({ id }) => id)]);
      const rows = assembleRows(own, numbers, [users, ids, tags].map(sizeOf));
      const texts = Array.from({ length: sizeOf(users) }, () => '');
      for (const part of own) for (const [user, text] of part.texts) texts[part.userNumbers[user]] = text;
      const listings = Array.from<ListedResource | undefined>({ length: sizeOf(ids) });
      listed.forEach((resource, i) => (listings[numbers[own.length][i]] = resource));
      const catalogue = assembleCatalogue(listings, rows, tags);
      for (const id of own.flatMap(({ posts, resources: all }) => posts ?? all.filter(looksLikePostId))) {
        const item = find(ids, id);
        if (!listings[item]) catalogue.state[item] = DELETED;
      }
      return {
        name: system.name,
        private: system.private,
        resources: ids,
        listed: Uint8Array.from(listings, (listing) => Number(listing !== undefined && !listing.deleted)),
        rows,
        userTexts: encodeStrings(texts),
        catalogue,
      };
    });
  return { users, tags, folksonomies };
}

/** The sorted dictionary of several lists, and where each list's strings are in it. */
function mergeDictionaries(lists: readonly (readonly string[])[]): [Dictionary, Int32Array[]] {
  const positions = new Map<string, number>();
  for (const list of lists) for (const text of list) positions.set(text, 0);
  const sorted = [...positions.keys()].sort();
  sorted.forEach((text, i) => positions.set(text, i));
  return [buildDictionary(sorted), lists.map((list) => new Int32Array(list.map((text) => positions.get(text)!)))];
}

function assembleRows(
  parts: readonly NumberedShard[],
  resourceNumbers: readonly Int32Array[],
  [users, resources, tags]: number[],
): Rows {
  const start = new Uint32Array(users + 1);
  for (const { user, userNumbers } of parts) for (const number of user) start[userNumbers[number] + 1]++;
  const next = cumulate(start).slice();
  const size = start[users];
  const rows = { start, resource: new Int32Array(size), tag: new Int32Array(size), time: new Float64Array(size) };
  parts.forEach((part, p) => {
    const resource = part.resource.map((number) => (number < 0 ? number : resourceNumbers[p][number]));
    const tag = part.tag.map((number) => (number < 0 ? number : part.tagNumbers[number]));
    const byTag = orderBy(positions(tag.length), tags - DISLIKE, (i) => tag[i] - DISLIKE);
    for (const i of orderBy(byTag, resources - NO_RESOURCE, (j) => resource[j] - NO_RESOURCE)) {
      const at = next[part.userNumbers[part.user[i]]]++;
      rows.resource[at] = resource[i];
      rows.tag[at] = tag[i];
      rows.time[at] = part.time[i];
    }
  });
  return rows;
}

function assembleCatalogue(listings: readonly (ListedResource | undefined)[], rows: Rows, tags: Dictionary): Catalogue {
  const [labelNames] = mergeDictionaries([listings.flatMap((listing) => listing?.labels ?? [])]);
  const assembleMatrix = (field: 'tags' | 'labels', names: Dictionary): Catalogue['tags'] =>
    buildMatrix(listings.length, sizeOf(names), (row, into) => {
      for (const name of new Set(listings[row]?.[field])) into.add(find(names, name), 1);
    });
  const firstSeen = new Float64Array(listings.map((listing) => listing?.added ?? 0));
  rows.resource.forEach((resource, i) => {
    const time = rows.time[i];
    if (resource >= 0 && time > 0) firstSeen[resource] = Math.min(firstSeen[resource] || time, time);
  });
  return {
    titles: encodeStrings(listings.map((listing) => listing?.title ?? '')),
    texts: encodeStrings(listings.map((listing) => listing?.text ?? '')),
    urls: encodeStrings(listings.map((listing) => listing?.url ?? '')),
    tags: assembleMatrix('tags', tags),
    labelNames,
    labels: assembleMatrix('labels', labelNames),
    score: new Float64Array(listings.map((listing) => listing?.score ?? NaN)),
    votes: new Float64Array(listings.map((listing) => listing?.votes ?? NaN)),
    state: new Uint8Array(listings.map((listing) => (listing?.deleted ? DELETED : listing?.hidden ? HIDDEN : SHOWN))),
    firstSeen,
  };
}
