import { hash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { LRUCache } from 'lru-cache';
import type { ByteSource } from '../../importers/archive.ts';
import { Problem } from '../../core/problem.ts';
import type { App } from '../../store/app.ts';
import { type Bucket, MissingObject } from '../../store/aws/bucket.ts';
import type { Notification } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import {
  acceptUpload,
  type ImportRequest,
  presignedPrefix,
  readImportRequest,
  readUpload,
  uploadId,
} from '../../store/uploads.ts';

/** One version of an object under `uploads/APP/`. */
export interface Arrival {
  app: string;
  key: string;
  size: number;
  etag: string;
  time: number;
  sequencer?: string;
}

const BLOCK_BYTES = 4 * 2 ** 20;

/** Folders, which the S3 console makes as empty objects, are left out. */
export function parseArrivals({ Records = [] }: Notification): Arrival[] {
  return Records.flatMap(({ eventTime, s3: { object } }) => {
    const key = decodeURIComponent(object.key.replaceAll('+', ' '));
    const [, app] = /^uploads\/([^/]+)\/.*[^/]$/s.exec(key) ?? [];
    const etag = `"${object.eTag.replaceAll('"', '')}"`;
    return app ? [{ app, key, size: object.size, etag, time: Date.parse(eventTime), sequencer: object.sequencer }] : [];
  });
}

/** A file that was copied straight to the bucket is accepted here. Undefined when its upload has ended. */
export async function resolveImportRequest(
  store: Store,
  app: App,
  { key, etag, time, sequencer }: Arrival,
): Promise<ImportRequest | undefined> {
  if (key.startsWith(presignedPrefix(app))) {
    const request = await readImportRequest(store, app, key.slice(presignedPrefix(app).length));
    if (!request) await store.bucket.delete([key]);
    return request;
  }
  const id = uploadId(time, hash('sha256', `${key} ${etag} ${sequencer}`).slice(0, 20));
  if (!(await readUpload(store, app, id))) {
    const name = key.slice(`uploads/${app.id}/`.length);
    await acceptUpload(store, app, { id, key, accepted: time, options: {}, admin: true }, name);
  }
  return readImportRequest(store, app, id);
}

/** Reads whole blocks, so that no connection sits idle while rows are stored, and a zip's small files share a request. */
export function openArrival(bucket: Bucket, { key, size, etag }: Arrival): ByteSource & { reached: number } {
  const blocks = new LRUCache<number, Buffer>({ max: 4 });
  const fetchBlock = async (start: number): Promise<Buffer> => {
    const object = await bucket.open(key, { start, end: Math.min(size, start + BLOCK_BYTES) }).catch((error: Error) => {
      throw error instanceof MissingObject || error.name === 'InvalidRange' ? replaced() : error;
    });
    const block = await buffer(object.body);
    if (object.etag !== etag) throw replaced();
    blocks.set(start, block);
    return block;
  };
  return {
    size,
    reached: 0,
    async *open(start, end) {
      for (let at = start; at < end;) {
        const first = at - (at % BLOCK_BYTES);
        const bytes = (blocks.get(first) ?? (await fetchBlock(first))).subarray(at - first, end - first);
        this.reached = at;
        at += bytes.length;
        yield bytes;
      }
    },
  };
}

function replaced(): Problem {
  return new Problem(409, 'The file was replaced or deleted before it had been read.');
}
