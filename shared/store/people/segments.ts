import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { chunks } from '../../core/chunks.ts';
import { recordType } from '../../core/record-type.ts';
import { Numbering } from '../../core/strings.ts';
import { upgradeTag } from '../../core/tag.ts';
import { VERBS } from '../../domain/activity.ts';
import type { App } from '../app.ts';
import { type Key, type RawItem, upgradeItem } from '../aws/item.ts';
import { randomId } from '../id.ts';
import type { Store } from '../store.ts';
import type { StoredFact } from './facts.ts';
import { itemKey, parseItemName, ofKind } from './keys.ts';

/** Some of a person's facts, compressed. It never changes. Generation 0 is fresh, and compaction makes the others. */
export interface Segment extends Key {
  data: Uint8Array;
}

const SEGMENT = recordType<Segment>('segment of activity');

/** Leaves room for the keys within DynamoDB's 400 KB. The largest single fact that the limits allow fits. */
export const ITEM_BYTES = 380_000;
const SEGMENT_ENTRIES = 20_000;
const GENERATION_DIGITS = 10;

/** The segments among an id's items. */
export function findSegments(items: readonly RawItem[], kind: 'fresh' | 'compacted'): Segment[] {
  return ofKind(items, kind).map((item) => upgradeItem(SEGMENT, item));
}

export function putSegments({ table }: Store, segments: readonly Segment[]): Promise<void> {
  return table.putAll(SEGMENT, segments);
}

export function encodeSegments(app: App, key: string, facts: readonly StoredFact[], generation = 0): Segment[] {
  const prefix = generation ? String(generation).padStart(GENERATION_DIGITS, '0') : '';
  return [...chunks(facts, SEGMENT_ENTRIES)]
    .flatMap(encodeToFit)
    .map((data) => ({ ...itemKey(app, key, generation ? 'compacted' : 'fresh', prefix + randomId()), data }));
}

export const parseGeneration = (compacted: Segment): number =>
  Number(parseItemName(compacted).slice(0, GENERATION_DIGITS));

/** Roughly what DynamoDB counts, with keys and attribute names. */
export const countBytes = (segments: readonly Segment[]): number =>
  segments.reduce((sum, { data }) => sum + data.length + 100, 0);

/** Most segments are small, and zlib's default of 16 KB for each has the whole heap collected again and again. */
const chooseChunkSize = (bytes: number): number => Math.max(256, Math.ceil(bytes));

export function compress(value: unknown): Buffer {
  const json = JSON.stringify(value);
  return deflateRawSync(json, { level: 3, chunkSize: chooseChunkSize(json.length / 2) });
}

export function decompress<T>(data: Uint8Array): T {
  return JSON.parse(inflateRawSync(data, { chunkSize: chooseChunkSize(4 * data.length) }).toString()) as T;
}

/** The distinct strings, and then a column for each field. Times are differences from the fact before. */
type Columns = [
  strings: string[],
  system: number[],
  resource: number[],
  tag: number[],
  text: number[],
  verb: number[],
  time: number[],
  sequence: number[],
];

function encodeToFit(facts: StoredFact[]): Buffer[] {
  const strings = new Numbering();
  const data = compress([
    strings.list,
    facts.map(({ system }) => strings.intern(system)),
    facts.map(({ resource }) => strings.intern(resource)),
    facts.map(({ tag }) => strings.intern(tag)),
    facts.map(({ text }) => strings.intern(text ?? '')),
    facts.map(({ verb }) => VERBS.indexOf(verb)),
    facts.map(({ time }, i) => time - (i && facts[i - 1].time)),
    facts.map(({ sequence }) => sequence),
  ] satisfies Columns);
  if (data.length <= ITEM_BYTES || facts.length === 1) return [data];
  return [...chunks(facts, Math.ceil(facts.length / 2))].flatMap(encodeToFit);
}

export function decodeSegments(segments: readonly Segment[]): StoredFact[] {
  const facts: StoredFact[] = [];
  for (const { data } of segments) {
    const [strings, system, resource, tag, text, verb, steps, sequence] = decompress<Columns>(data);
    for (let i = 0, time = 0; i < system.length; i++) {
      facts.push({
        system: strings[system[i]],
        resource: strings[resource[i]],
        tag: upgradeTag(strings[tag[i]]),
        verb: VERBS[verb[i]],
        time: (time += steps[i]),
        text: strings[text[i]] || undefined,
        sequence: sequence[i],
      });
    }
  }
  return facts;
}
