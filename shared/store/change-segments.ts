import { gunzipSync, gzipSync } from 'node:zlib';
import { chunks } from '../core/chunks.ts';
import { recordType } from '../core/record-type.ts';
import { upgradeTag } from '../core/tag.ts';
import type { ResourceChange } from '../domain/changes.ts';
import type { State } from './state.ts';

/** Before compression, so that any segment fits DynamoDB's 400 KB. No one resource is larger: see `MAX_RESOURCE_BYTES`. */
const SEGMENT_BYTES = 380_000;

export interface ChangeSegment {
  data: Uint8Array;
  /** How many changes it holds. */
  size: number;
}

export const CHANGE_SEGMENT = recordType<ChangeSegment>('segment of catalogue changes');

/** A change as a segment holds it. Segments are never rewritten, so an upgrade would be paid for at every read. */
type StoredChange = Omit<ResourceChange, 'sequence'> & { stamp: number };

export function encodeChanges(changes: readonly ResourceChange[]): ChangeSegment[] {
  const texts = changes.map(({ sequence, ...change }) =>
    JSON.stringify({ ...change, stamp: sequence } satisfies StoredChange),
  );
  const runs = chunks(texts, SEGMENT_BYTES, (text) => Buffer.byteLength(text) + 1);
  return Array.from(runs, (run) => ({ data: gzipSync(`[${run.join()}]`, { level: 3 }), size: run.length }));
}

/** Leaves out the changes that were withdrawn with their system. */
export function decodeChanges({ data }: ChangeSegment, { dropped }: State): ResourceChange[] {
  const changes = JSON.parse(gunzipSync(data).toString()) as StoredChange[];
  for (const change of changes) if (change.tags) change.tags = [...new Set(change.tags.map(upgradeTag))];
  return changes
    .filter(({ system, stamp }) => stamp >= (dropped.get(system) ?? 0))
    .map(({ stamp, ...change }) => ({ ...change, sequence: stamp }));
}
