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
import type { ListedResource } from './resource.ts';
import type { Shard, SystemShard } from './shard.ts';

/** A system's part of a shard, with the corpus's numbers for the shard's users and tags. */
interface Piece extends SystemShard {
  userNumbers: Int32Array;
  tagNumbers: Int32Array;
}

/** The corpus is the same however the people were ordered or split into shards. */
export function assemble(
  systems: readonly System[],
  shards: readonly Shard[],
  resources: readonly ListedResource[],
): Corpus {
  const [users, userNumbers] = unite(shards.map((shard) => shard.users));
  const [tags, tagNumbers] = unite([...shards.map((shard) => shard.tags), resources.flatMap((r) => r.tags ?? [])]);
  const pieces = shards.flatMap((shard, i) =>
    shard.systems.map((system) => ({ ...system, userNumbers: userNumbers[i], tagNumbers: tagNumbers[i] })),
  );
  const folksonomies = systems
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .map((system): Folksonomy => {
      const own = pieces.filter(({ name }) => name === system.name);
      const listed = resources.filter((resource) => resource.system === system.name);
      const [ids, numbers] = unite([...own.map((piece) => piece.resources), listed.map(({ id }) => id)]);
      const rows = assembleRows(own, numbers, [users, ids, tags].map(sizeOf));
      const texts = Array.from({ length: sizeOf(users) }, () => '');
      for (const piece of own) for (const [user, text] of piece.texts) texts[piece.userNumbers[user]] = text;
      const entries = Array.from<ListedResource | undefined>({ length: sizeOf(ids) });
      listed.forEach((resource, i) => (entries[numbers[own.length][i]] = resource));
      const catalogue = assembleCatalogue(entries, rows, tags);
      return {
        name: system.name,
        private: system.private,
        resources: ids,
        rows,
        userTexts: encodeStrings(texts),
        catalogue,
      };
    });
  return { users, tags, folksonomies };
}

/** The sorted dictionary of several lists, and where each list's entries are in it. */
function unite(lists: readonly (readonly string[])[]): [Dictionary, Int32Array[]] {
  const positions = new Map<string, number>();
  for (const list of lists) for (const text of list) positions.set(text, 0);
  const sorted = [...positions.keys()].sort();
  sorted.forEach((text, i) => positions.set(text, i));
  return [buildDictionary(sorted), lists.map((list) => new Int32Array(list.map((text) => positions.get(text)!)))];
}

function assembleRows(
  pieces: readonly Piece[],
  resourceNumbers: readonly Int32Array[],
  [users, resources, tags]: number[],
): Rows {
  const start = new Uint32Array(users + 1);
  for (const { user, userNumbers } of pieces) for (const number of user) start[userNumbers[number] + 1]++;
  const next = cumulate(start).slice();
  const size = start[users];
  const rows = { start, resource: new Int32Array(size), tag: new Int32Array(size), time: new Float64Array(size) };
  pieces.forEach((piece, p) => {
    const resource = piece.resource.map((number) => (number < 0 ? number : resourceNumbers[p][number]));
    const tag = piece.tag.map((number) => (number < 0 ? number : piece.tagNumbers[number]));
    const byTag = orderBy(positions(tag.length), tags - DISLIKE, (i) => tag[i] - DISLIKE);
    for (const i of orderBy(byTag, resources - NO_RESOURCE, (j) => resource[j] - NO_RESOURCE)) {
      const at = next[piece.userNumbers[piece.user[i]]]++;
      rows.resource[at] = resource[i];
      rows.tag[at] = tag[i];
      rows.time[at] = piece.time[i];
    }
  });
  return rows;
}

function assembleCatalogue(entries: readonly (ListedResource | undefined)[], rows: Rows, tags: Dictionary): Catalogue {
  const [labelNames] = unite([entries.flatMap((entry) => entry?.labels ?? [])]);
  const assembleMatrix = (field: 'tags' | 'labels', names: Dictionary): Catalogue['tags'] =>
    buildMatrix(entries.length, sizeOf(names), (row, into) => {
      for (const name of new Set(entries[row]?.[field])) into.add(find(names, name), 1);
    });
  const firstSeen = new Float64Array(entries.map((entry) => entry?.added ?? 0));
  rows.resource.forEach((resource, i) => {
    const time = rows.time[i];
    if (resource >= 0 && time > 0) firstSeen[resource] = Math.min(firstSeen[resource] || time, time);
  });
  return {
    titles: encodeStrings(entries.map((entry) => entry?.title ?? '')),
    texts: encodeStrings(entries.map((entry) => entry?.text ?? '')),
    urls: encodeStrings(entries.map((entry) => entry?.url ?? '')),
    tags: assembleMatrix('tags', tags),
    labelNames,
    labels: assembleMatrix('labels', labelNames),
    score: new Float64Array(entries.map((entry) => entry?.score ?? NaN)),
    votes: new Float64Array(entries.map((entry) => entry?.votes ?? NaN)),
    state: new Uint8Array(entries.map((entry) => (entry?.deleted ? DELETED : entry?.hidden ? HIDDEN : SHOWN))),
    firstSeen,
  };
}
