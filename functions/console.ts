import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2 } from 'aws-lambda';
import { environment } from '../shared/store/environment.ts';
import { Bucket } from '../shared/store/aws/bucket.ts';

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.woff2': 'font/woff2',
};

const folder = join(environment('LAMBDA_TASK_ROOT'), 'site');
const assets = readdirSync(join(folder, 'assets')).map((name) => [`/assets/${name}`, `assets/${name}`] as const);
const files = new Map<string, string>([['/', 'index.html'], ...assets]);

// The SDK decides where uploads go, and signing a form calls nobody.
const { url: bucket } = await new Bucket(environment('BUCKET'), {}).uploadForm('uploads/', 0);

const GUARDS = {
  'content-security-policy': [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "font-src 'self'",
    'img-src data:',
    `connect-src 'self' ${new URL(bucket).origin}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join('; '),
  'cross-origin-opener-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

/** Serves the console's files. An HTTP API compresses nothing by itself. */
export async function handler(event: APIGatewayProxyEventV2): Promise<APIGatewayProxyStructuredResultV2> {
  const file = files.get(event.rawPath);
  if (!file) return { statusCode: 404, headers: { ...GUARDS, 'content-type': 'text/plain' }, body: 'Not Found' };
  const bytes = readFileSync(join(folder, file));
  const takesGzip = event.headers['accept-encoding']?.includes('gzip');
  return {
    statusCode: 200,
    headers: {
      ...GUARDS,
      'content-type': TYPES[extname(file)],
      'cache-control': event.rawPath === '/' ? 'no-cache' : 'max-age=31536000, immutable',
      vary: 'accept-encoding',
      ...(takesGzip && { 'content-encoding': 'gzip' }),
    },
    body: (takesGzip ? gzipSync(bytes) : bytes).toString('base64'),
    isBase64Encoded: true,
  };
}
