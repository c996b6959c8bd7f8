import { createHash } from 'node:crypto';
import type { Corpus } from '../domain/corpus.ts';

/** A SHA-256 that is equal for the same activity and catalogue, whenever they were imported. */
export function hashCorpus(corpus: Corpus): string {
  const hash = createHash('sha256');
  const add = (value: unknown): void => {
    if (ArrayBuffer.isView(value)) hash.update(`${value.byteLength}:`).update(value as Uint8Array);
    else if (typeof value !== 'object' || value === null) hash.update(JSON.stringify(value));
    else for (const [name, child] of Object.entries(value)) if (name !== 'firstSeen' && name !== 'listed') add(child);
  };
  add(corpus);
  return hash.digest('hex');
}
