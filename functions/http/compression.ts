import { gzipSync } from 'node:zlib';
import type { Middleware } from './answers.ts';

const SHORT = 1000;
const ACCEPTS_GZIP = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i;

/** An HTTP API compresses nothing itself, and a plain list's bytes would be a tenth of a call's cost. */
export function compression(): Middleware {
  return {
    after(request) {
      const { event, response } = request;
      if (response!.body.length < SHORT || !ACCEPTS_GZIP.test(event.headers['accept-encoding'] ?? '')) return;
      request.response = {
        ...response!,
        headers: { ...response!.headers, 'content-encoding': 'gzip' },
        body: gzipSync(response!.body, { level: 1 }).toString('base64'),
        isBase64Encoded: true,
      };
    },
  };
}
