import { hashText, mix } from '../core/hash.ts';
import { Problem } from '../core/problem.ts';

// A cursor holds the hashes of the ids shown so far, so pages never overlap, even when the model changes between them.

/** No further page is offered beyond this many items. */
const MAX_SHOWN = 10_000;

const checksum = (list: string, hashes: readonly number[]): number => hashes.reduce(mix, hashText(list));

/** `list` names what is being paged through. */
export function cursorAfter(list: string, shown: ReadonlySet<number>, ids: readonly string[]): string | undefined {
  const hashes = [...shown, ...ids.map(hashText)];
  if (hashes.length >= MAX_SHOWN) return undefined;
  return Buffer.from(Uint32Array.from([checksum(list, hashes), ...hashes]).buffer).toString('base64url');
}

export function shownBefore(list: string, cursor?: string | null): Set<number> {
  if (!cursor) return new Set();
  const bytes = Buffer.from(cursor, 'base64url');
  const [sum, ...hashes] = Array.from({ length: bytes.length >> 2 }, (_, i) => bytes.readUInt32LE(4 * i));
  if (sum !== checksum(list, hashes)) {
    throw new Problem(400, 'cursor: Must be the `next` of an answer for the same system and kind', { field: 'cursor' });
  }
  return new Set(hashes);
}
