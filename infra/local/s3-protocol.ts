import type { IncomingMessage } from 'node:http';
import { DomUtils, parseDocument } from 'htmlparser2';

export class S3Error extends Error {
  readonly status: number;
  readonly code: string;

  constructor(status: number, code: string, message: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

export function parseS3Request({ method, url, headers }: Pick<IncomingMessage, 'method' | 'url' | 'headers'>): {
  bucket: string;
  key: string;
  query: URLSearchParams;
  operation?: string;
} {
  const { pathname, searchParams: query } = new URL(url!, 'http://s3');
  const [, bucket, ...path] = pathname.split('/').map(decodeURIComponent);
  const key = path.join('/');
  const marker = ['list-type', 'delete', 'uploads', 'uploadId'].find((name) => query.has(name));
  const operations: Record<string, string> = {
    'GET bucket list-type': 'ListObjectsV2',
    'POST bucket': 'PostObject',
    'POST bucket delete': 'DeleteObjects',
    'GET object': 'GetObject',
    'PUT object': 'PutObject',
    'POST object uploads': 'CreateMultipartUpload',
    'PUT object uploadId': 'UploadPart',
    'POST object uploadId': 'CompleteMultipartUpload',
    'DELETE object uploadId': 'AbortMultipartUpload',
  };
  // A copy, or a body framed in signed chunks, would be stored wrongly.
  if (headers['x-amz-copy-source'] || headers['x-amz-decoded-content-length']) return { bucket, key, query };
  const shape = [method, key ? 'object' : 'bucket', marker].join(' ').trim();
  return { bucket, key, query, operation: method === 'OPTIONS' ? 'Preflight' : operations[shape] };
}

/** Like S3, it takes 1 to 1,000 objects, and no quotes around an ETag. */
export function parseDeletions(xml: string): { key: string; etag: string }[] {
  const { getElementsByTagName, textContent } = DomUtils;
  const deletions = getElementsByTagName('Object', parseDocument(xml, { xmlMode: true })).map((object) => ({
    key: textContent(getElementsByTagName('Key', object)),
    etag: textContent(getElementsByTagName('ETag', object)),
  }));
  if (deletions.length === 0 || deletions.length > 1000 || deletions.some(({ etag }) => etag.includes('"'))) {
    throw new S3Error(400, 'MalformedXML', 'The XML does not match the schema of DeleteObjects');
  }
  return deletions;
}

export function element(
  name: string,
  fields: Record<string, string | number | boolean>,
  children: string[] = [],
): string {
  const escaped = (value: unknown): string => String(value).replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const leaves = Object.entries(fields).map(([field, value]) => `<${field}>${escaped(value)}</${field}>`);
  return `<${name}>${[...leaves, ...children].join('')}</${name}>`;
}
