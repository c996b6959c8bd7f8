import { randomUUID } from 'node:crypto';
import { createReadStream, openSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { Body, Objects } from './objects.ts';
import type { Resources } from './resources.ts';
import { receiveForm } from './s3-form.ts';
import { parseDeletions, element, parseS3Request, S3Error } from './s3-protocol.ts';

export type BucketSettings = Resources['AWS::S3::Bucket'];

/** A request, and the operations below answer it by returning the XML of the answer, if there is any. */
interface Call {
  bucket: string;
  key: string;
  query: URLSearchParams;
  request: IncomingMessage;
  response: ServerResponse;
}

const PAGE = 1000;

const noSuchKey = (): S3Error => new S3Error(404, 'NoSuchKey', 'The specified key does not exist.');

/**
 * The part of S3 that the store uses. It is written here because the emulators on npm hold each object in memory and
 * can be left unreadable by a kill. `created` is awaited before a write is acknowledged.
 */
export function createS3(
  objects: Objects,
  buckets: Map<string, BucketSettings>,
  created: (bucket: string, key: string, body: Body) => Promise<void>,
): Server {
  const uploads = new Map<string, { type: string; parts: Body[] }>();
  const contentType = ({ request }: Call): string => request.headers['content-type'] ?? 'binary/octet-stream';
  const store = ({ bucket, request, response }: Call, key: string, body: Body, type: string): Promise<void> => {
    const [etag, current] = [request.headers['if-match'], objects.get(bucket, key)];
    if (etag && etag !== `"${current?.file}"`) {
      objects.discard(body);
      throw current ? new S3Error(412, 'PreconditionFailed', 'The object has another ETag') : noSuchKey();
    }
    objects.put(bucket, key, body, type);
    response.setHeader('etag', `"${body.file}"`);
    return created(bucket, key, body);
  };
  const findUpload = ({ query }: Call): { type: string; parts: Body[] } => {
    const upload = uploads.get(query.get('uploadId')!);
    if (!upload) throw new S3Error(404, 'NoSuchUpload', 'The specified upload does not exist');
    return upload;
  };
  const endUpload = (call: Call): void => {
    findUpload(call).parts.forEach((part) => objects.discard(part));
    uploads.delete(call.query.get('uploadId')!);
  };

  const operations: Record<string, (call: Call) => Promise<string | void> | string | void> = {
    GetObject: (call) => getObject(objects, call),
    ListObjectsV2: (call) => listObjects(objects, call),
    PutObject: async (call) => store(call, call.key, await objects.receive(call.request), contentType(call)),
    async PostObject(call) {
      const { key, body } = await receiveForm(call.request, objects);
      await store(call, key, body, 'binary/octet-stream');
      call.response.statusCode = 204;
    },
    DeleteObjects: (call) => deleteObjects(objects, call),
    CreateMultipartUpload(call) {
      const UploadId = randomUUID();
      uploads.set(UploadId, { type: contentType(call), parts: [] });
      return element('InitiateMultipartUploadResult', { UploadId });
    },
    async UploadPart(call) {
      const { parts } = findUpload(call);
      const part = await objects.receive(call.request);
      parts[Number(call.query.get('partNumber')) - 1] = part;
      call.response.setHeader('etag', `"${part.file}"`);
    },
    async CompleteMultipartUpload(call) {
      const { type, parts } = findUpload(call);
      async function* joined(): AsyncGenerator<Buffer> {
        for (const part of parts) yield* createReadStream(objects.pathOf(part));
      }
      await store(call, call.key, await objects.receive(joined()), type);
      endUpload(call);
      return element('CompleteMultipartUploadResult', { Key: call.key });
    },
    AbortMultipartUpload: endUpload,
    Preflight() {},
  };

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<string | void> {
    const { bucket, key, query, operation } = parseS3Request(request);
    const settings = buckets.get(bucket);
    if (!settings) throw new S3Error(404, 'NoSuchBucket', 'The specified bucket does not exist');
    allowOrigin(settings, request, response);
    const run = operation && operations[operation];
    if (!run) throw new S3Error(501, 'NotImplemented', 'The local stack does not implement this request');
    return run({ bucket, key, query, request, response });
  }

  return createServer((request, response) => {
    answer(request, response).then(
      (xml) => response.end(xml),
      (error: Error) => {
        if (response.headersSent) return response.destroy();
        const { status = 500, code = 'InternalError', message } = error as Error & Partial<S3Error>;
        request.unpipe().resume();
        return response.writeHead(status).end(element('Error', { Code: code, Message: message }));
      },
    );
  });
}

async function getObject(objects: Objects, { bucket, key, request, response }: Call): Promise<void> {
  const object = objects.get(bucket, key);
  if (!object) throw noSuchKey();
  const range = /^bytes=(\d+)-(\d*)$/.exec(request.headers.range ?? '');
  const start = Number(range?.[1] ?? 0);
  const end = Math.min(Number(range?.[2] || Infinity), object.size - 1);
  if (range && start > end) throw new S3Error(416, 'InvalidRange', 'The requested range is not satisfiable');
  response.writeHead(range ? 206 : 200, {
    etag: `"${object.file}"`,
    'content-type': object.type,
    'content-length': end + 1 - start,
    ...(range && { 'content-range': `bytes ${start}-${end}/${object.size}` }),
  });
  if (object.size === 0) return;
  // Opened at once, so that the object may be replaced or deleted meanwhile.
  const fd = openSync(objects.pathOf(object), 'r');
  await pipeline(createReadStream('', { fd, start, end, highWaterMark: 2 ** 20 }), response);
}

function listObjects(objects: Objects, { bucket, query }: Call): string {
  const after = query.get('continuation-token') ?? query.get('start-after') ?? '';
  const page = objects.list(bucket, query.get('prefix') ?? '', after, PAGE);
  const next = page[PAGE - 1]?.key;
  const contents = page.map(({ key, size, modified }) =>
    element('Contents', { Key: key, Size: size, LastModified: new Date(modified).toISOString() }),
  );
  const paging = { IsTruncated: Boolean(next), ...(next && { NextContinuationToken: next }) };
  return element('ListBucketResult', paging, contents);
}

async function deleteObjects(objects: Objects, { bucket, request }: Call): Promise<string> {
  const errors = parseDeletions(await text(request)).flatMap(({ key, etag }) => {
    const found = objects.get(bucket, key);
    if (etag && found && !etag.includes(found.file)) return element('Error', { Key: key, Code: 'PreconditionFailed' });
    objects.delete(bucket, key);
    return [];
  });
  return element('DeleteResult', {}, errors);
}

function allowOrigin(bucket: BucketSettings, { headers }: IncomingMessage, response: ServerResponse): void {
  const origin = headers.origin?.replace('//localhost:', '//127.0.0.1:');
  const rule = bucket.CorsConfiguration?.CorsRules.find(({ AllowedOrigins }) => AllowedOrigins.includes(origin!));
  if (!rule) return;
  response.setHeader('access-control-allow-origin', headers.origin!);
  response.setHeader('access-control-allow-methods', rule.AllowedMethods.join(', '));
}
