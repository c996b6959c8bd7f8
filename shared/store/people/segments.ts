import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { chunks } from '../../core/chunks.ts';
import { LIMITS } from '../../contract/limits.ts';
import { Problem } from '../../core/problem.ts';
import { recordType } from '../../core/record-type.ts';
import { decodeRuns, encodeRuns, type Runs } from '../../core/runs.ts';
import { Numbering } from '../../core/strings.ts';
import { upgradeTag } from '../../core/tag.ts';
import { MAX_AHEAD_MS, measureActivity, VERBS } from '../../domain/activity.ts';
import type { App } from '../app.ts';
import { type Key, type RawItem, upgradeItem } from '../aws/item.ts';
import { randomId } from '../id.ts';
import type { Store } from '../store.ts';
import { attributeToAccounts, type Erasure, mergeByAccount, type StoredFact, withoutErased } from './facts.ts';
import { itemKey, parseItemName, ofKind } from './keys.ts';

/** Some of a person's facts, compressed. It never changes. Generation 0 is fresh, and compaction makes the others. */
export interface Segment extends Key {
  data: Uint8Array;
  /** Written in format 1: it lacks the last two columns, and may hold times that were in the future. */
  outdated?: true;
}

const SEGMENT = recordType<Segment>('segment of activity', [(old: object) => ({ ...old, outdated: true })]);

/** Racing writes may take a person somewhat past the limit, and format 1 had none. Up to this they can be read. */
const READABLE_SIZE = 3 * LIMITS.personSize;

export class TooLargeToRead extends Problem {
  constructor() {
    super(413, 'This person holds several times the limit of activity, which is too much to read. Erase them.');
  }
}

export function unlessTooLarge<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof TooLargeToRead) return undefined;
    throw error;
  }
}

/** Leaves room for the keys within DynamoDB's 400 KB. The largest single fact that the limits allow fits. */
export const ITEM_BYTES = 380_000;
const [SEGMENT_ENTRIES, SEGMENT_SIZE] = [20_000, 4_000_000];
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
  const options = { chunkSize: chooseChunkSize(4 * data.length), maxOutputLength: READABLE_SIZE };
  try {
    return JSON.parse(inflateRawSync(data, options).toString()) as T;
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE' ? new TooLargeToRead() : error;
  }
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
  account?: Runs,
  order?: Runs,
];

function encodeToFit(facts: StoredFact[]): Buffer[] {
  const isOne = facts.length === 1;
  const data = isOne || measureActivity(facts) <= SEGMENT_SIZE ? compress(toColumns(facts)) : undefined;
  if (data && (isOne || data.length <= ITEM_BYTES)) return [data];
  return [...chunks(facts, Math.ceil(facts.length / 2))].flatMap(encodeToFit);
}

function toColumns(facts: readonly StoredFact[]): Columns {
  const strings = new Numbering();
  return [
    strings.list,
    facts.map(({ system }) => strings.intern(system)),
    facts.map(({ resource }) => strings.intern(resource)),
    facts.map(({ tag }) => strings.intern(tag)),
    facts.map(({ text }) => strings.intern(text ?? '')),
    facts.map(({ verb }) => VERBS.indexOf(verb)),
    facts.map(({ time }, i) => time - (i && facts[i - 1].time)),
    facts.map(({ sequence }) => sequence),
    encodeRuns(facts.map(({ account = '' }) => strings.intern(account))),
    encodeRuns(facts.map(({ order = 0 }) => order)),
  ];
}

export function decodeSegment({ data, outdated }: Segment): StoredFact[] {
  const [strings, system, resource, tag, text, verb, steps, sequence, ...runs] = decompress<Columns>(data);
  const [account, order] = runs.map((column) => decodeRuns(column!));
  const horizon = outdated ? Date.now() + MAX_AHEAD_MS : Infinity;
  const facts: StoredFact[] = [];
  for (let i = 0, time = 0; i < system.length; i++) {
    time += steps[i];
    facts.push({
      system: strings[system[i]],
      resource: strings[resource[i]],
      tag: outdated ? upgradeTag(strings[tag[i]]) : strings[tag[i]],
      verb: VERBS[verb[i]],
      time: time > horizon ? 0 : time,
      text: strings[text[i]] || undefined,
      sequence: sequence[i],
      account: outdated ? undefined : strings[account[i]],
      order: outdated ? 0 : order[i],
    });
  }
  return facts;
}

export interface DecodedSegments {
  /** Those that are not erased, with some of their repeats. */
  facts: StoredFact[];
  /** How many facts the segments hold, and how many of them are erased. */
  counts: { stored: number; erased: number };
}

/** Takes bounded memory however often facts are repeated, and throws `TooLargeToRead` rather than take more. */
export function decodeSegments(segments: readonly Segment[], erasures: readonly Erasure[]): DecodedSegments {
  const counts = { stored: 0, erased: 0 };
  let facts: StoredFact[] = [];
  let size = 0;
  for (const segment of segments) {
    const stored = decodeSegment(segment);
    const kept = withoutErased(stored, erasures);
    counts.stored += stored.length;
    counts.erased += stored.length - kept.length;
    for (const fact of kept) facts.push(fact);
    size += measureActivity(kept);
    if (size <= READABLE_SIZE + LIMITS.personSize) continue;
    facts = mergeByAccount(facts);
    size = measureActivity(facts);
    if (size > READABLE_SIZE) throw new TooLargeToRead();
  }
  if (segments.some(({ outdated }) => outdated)) attributeToAccounts(facts);
  return { facts, counts };
}
