import { createReadStream } from 'node:fs';
import { PassThrough, pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import unbzip2 from 'unbzip2-stream';

/** A file's text in pieces. One whose name ends in `.gz` or `.bz2` is decompressed. */
export async function* readText(path: string, onRead?: (bytes: number) => void): AsyncGenerator<string> {
  const file = createReadStream(path);
  const expand = /\.gz$/i.test(path) ? [createGunzip()] : /\.bz2$/i.test(path) ? [unbzip2()] : [];
  const bytes = new PassThrough();
  // A failure destroys the last stream too, and so reaches the loop below.
  pipeline([file, ...expand, bytes], () => {});
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of bytes) {
    onRead?.(file.bytesRead);
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8', { fatal: true });
    yield decoder.decode(chunk, { stream: true });
  }
  yield decoder?.decode() ?? '';
}

/** A file's lines, some at a time. */
export async function* readLines(path: string): AsyncGenerator<string[]> {
  let rest = '';
  for await (const piece of readText(path)) {
    rest += piece;
    if (!/[\r\n]/.test(piece)) continue;
    const lines = rest.split(/\r?\n|\r(?!$)/);
    rest = lines.pop()!;
    yield lines;
  }
  yield [rest];
}

/** Names the place in an error's message. */
export function locateError(place: string, cause: unknown): Error {
  return new Error(`${place}: ${(cause as Error).message}`, { cause });
}
