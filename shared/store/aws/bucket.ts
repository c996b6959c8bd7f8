import type { Readable } from 'node:stream';
import {
  DeleteObjectsCommand,
  GetObjectCommand,
  NoSuchKey,
  paginateListObjectsV2,
  S3Client,
  type S3ClientConfig,
} from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import { createPresignedPost, type PresignedPost } from '@aws-sdk/s3-presigned-post';
import { getSignedUrl } from '@aws-sdk/s3-request-presigner';
import { chunks } from '../../core/chunks.ts';
import { pack, unpackRecord } from '../../core/pack.ts';
import type { RecordType } from '../../core/record-type.ts';

export type { PresignedPost };

const LINK_SECONDS = 3600;
const PART_BYTES = 8 * 2 ** 20;

export interface StoredObject {
  key: string;
  size: number;
  modified: number;
}

/** There is no object under the key that was asked for. */
export class MissingObject extends Error {
  override readonly name = 'MissingObject';
}

/** The one bucket. Keys start with `uploads/`, `models/`, `jobs/`, `knowledge/`, `access/` or `erasures/`, and then the app's id. */
export class Bucket {
  readonly #name: string;
  readonly #client: S3Client;

  constructor(name: string, config: S3ClientConfig) {
    this.#name = name;
    this.#client = new S3Client({
      ...config,
      requestChecksumCalculation: 'WHEN_REQUIRED',
      responseChecksumValidation: 'WHEN_REQUIRED',
    });
  }

  /** Throws `MissingObject`, as do `read` and `load`. */
  async open(
    key: string,
    range?: { start: number; end: number },
  ): Promise<{ body: Readable; size: number; etag: string }> {
    const Range = range && `bytes=${range.start}-${range.end - 1}`;
    const object = await this.#client
      .send(new GetObjectCommand({ Bucket: this.#name, Key: key, Range }))
      .catch((cause: unknown) => {
        throw cause instanceof NoSuchKey ? new MissingObject(`${key} is missing`, { cause }) : cause;
      });
    return { body: object.Body as Readable, size: object.ContentLength!, etag: object.ETag! };
  }

  /** Fills one buffer, so that a large object is not held twice. */
  async read(key: string): Promise<Buffer> {
    const { body, size } = await this.open(key);
    const bytes = Buffer.allocUnsafeSlow(size);
    let filled = 0;
    for await (const chunk of body as AsyncIterable<Buffer>) filled += chunk.copy(bytes, filled);
    return bytes.subarray(0, filled);
  }

  async write(key: string, body: string | Uint8Array | Readable, type = 'application/octet-stream'): Promise<void> {
    const params = { Bucket: this.#name, Key: key, Body: body, ContentType: type };
    await new Upload({ client: this.#client, params, partSize: PART_BYTES }).done();
  }

  /** False, with nothing written, when the object is no longer the one with this ETag. */
  async replace(key: string, etag: string, body: Readable, type: string): Promise<boolean> {
    const params = { Bucket: this.#name, Key: key, Body: body, ContentType: type, IfMatch: etag };
    try {
      await new Upload({ client: this.#client, params, partSize: PART_BYTES }).done();
      return true;
    } catch (error) {
      if (['PreconditionFailed', 'ConditionalRequestConflict', 'NoSuchKey'].includes((error as Error).name))
        return false;
      throw error;
    }
  }

  async load<T>(type: RecordType<T>, key: string): Promise<T> {
    return unpackRecord(type, await this.read(key));
  }

  save<T>(type: RecordType<T>, key: string, data: NoInfer<T>): Promise<void> {
    return this.write(key, pack(data, type.version));
  }

  /** In the order of their keys, from the one after `after`. */
  async *list(prefix: string, after?: string): AsyncGenerator<StoredObject> {
    const input = { Bucket: this.#name, Prefix: prefix, StartAfter: after };
    for await (const page of paginateListObjectsV2({ client: this.#client }, input)) {
      for (const { Key, Size, LastModified } of page.Contents ?? []) {
        yield { key: Key!, size: Size!, modified: LastModified!.getTime() };
      }
    }
  }

  async delete(keys: readonly string[]): Promise<void> {
    for (const batch of chunks(keys, 1000)) {
      const Delete = { Objects: batch.map((Key) => ({ Key })), Quiet: true };
      const { Errors } = await this.#client.send(new DeleteObjectsCommand({ Bucket: this.#name, Delete }));
      if (Errors?.length) throw new Error(`S3 did not delete ${Errors.length} objects: ${Errors[0].Code}`);
    }
  }

  /** Leaves the object alone if it has been replaced. */
  async deleteVersion(Key: string, etag: string): Promise<void> {
    // Headers carry an ETag in quotes, but S3 is reported to refuse those here as MalformedXML.
    const Delete = { Objects: [{ Key, ETag: etag.replaceAll('"', '') }], Quiet: true };
    const { Errors } = await this.#client.send(new DeleteObjectsCommand({ Bucket: this.#name, Delete }));
    const failure = Errors?.find(({ Code }) => Code !== 'PreconditionFailed' && Code !== 'NoSuchKey');
    if (failure) throw new Error(`S3 did not delete an object: ${failure.Code}`);
  }

  async deleteUnder(prefix: string, shouldDelete: (object: StoredObject) => boolean = () => true): Promise<void> {
    const objects = await Array.fromAsync(this.list(prefix));
    await this.delete(objects.filter(shouldDelete).map(({ key }) => key));
  }

  /** A link that downloads an object for an hour. */
  link(key: string): Promise<string> {
    const command = new GetObjectCommand({ Bucket: this.#name, Key: key });
    return getSignedUrl(this.#client, command, { expiresIn: LINK_SECONDS });
  }

  /** A form that uploads one object of bounded size for an hour. */
  uploadForm(key: string, maxBytes: number): Promise<PresignedPost> {
    return createPresignedPost(this.#client, {
      Bucket: this.#name,
      Key: key,
      Conditions: [['content-length-range', 0, maxBytes]],
      Expires: LINK_SECONDS,
    });
  }
}
