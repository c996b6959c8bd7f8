import { createHmac } from 'node:crypto';
import type { App } from '../app.ts';
import type { Key, RawItem } from '../aws/item.ts';

/** An app's people are spread over this many partitions. It is part of the format. */
export const BUCKETS = 64;

const KEY_LENGTH = 24;

/** The keyed hash under which a person is stored. `person` is a `personId`. */
export function personKey(app: App, person: string): string {
  return createHmac('sha256', app.secret).update(person).digest('hex').slice(0, KEY_LENGTH);
}

/** Buckets follow the order of keys, so that a key can serve as a cursor. */
export function chooseBucket(key: string): number {
  return Math.floor((Number.parseInt(key.slice(0, 2), 16) * BUCKETS) / 256);
}

/** The buckets from that of a key on. */
export function listBuckets(from = '00'): number[] {
  return Array.from({ length: BUCKETS }, (_, bucket) => bucket).slice(chooseBucket(from));
}

export const bucketPartition = (app: Pick<App, 'id'>, bucket: number): string => `${app.id}#people#${bucket}`;

export function peoplePartitions(app: Pick<App, 'id'>): string[] {
  return listBuckets().map((bucket) => bucketPartition(app, bucket));
}

/** A person's items, in key order. A request reads the first three. `end` sorts after them all. */
const KINDS = {
  fresh: 'a',
  profile: 'b',
  control: 'c',
  compacted: 'd',
  part: 'e',
  moved: 'f',
  upload: 'g',
  end: 'h',
} as const;
export type PersonItemKind = keyof typeof KINDS;

export function itemKey(app: App, key: string, kind: PersonItemKind, name = ''): Key {
  return { pk: bucketPartition(app, chooseBucket(key)), sk: key + KINDS[kind] + name };
}

export const parseOwner = ({ sk }: Key): string => sk.slice(0, KEY_LENGTH);

export const parseItemName = ({ sk }: Key): string => sk.slice(KEY_LENGTH + 1);

export function ofKind(items: readonly RawItem[], kind: PersonItemKind): RawItem[] {
  return items.filter(({ sk }) => sk[KEY_LENGTH] === KINDS[kind]);
}
