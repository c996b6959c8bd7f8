import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { Problem } from '../core/problem.ts';
import type { ArchiveMember } from './archive.ts';
import { refuseOtherFormats, SIGNATURE_BYTES } from './other-formats.ts';

/** A member's characters. */
export interface TextSource {
  /** The start, by which the format is known. */
  head: string;
  /** The text in pieces, without its first `skip` characters. */
  open(skip?: number): AsyncIterable<string>;
}

const PIECE_BYTES = 2 ** 16;

/** Unless `anyFormat` is set, it refuses the formats that are known not to be importable. */
export async function decodeText(
  member: ArchiveMember,
  { encoding = 'utf-8', anyFormat = false },
): Promise<TextSource> {
  async function* open(skip = 0): AsyncGenerator<string> {
    for await (const piece of decode(member.open(), encoding, anyFormat)) {
      if (piece.length > skip) yield piece.slice(skip);
      skip = Math.max(0, skip - piece.length);
    }
  }
  let head = '';
  for await (const piece of open()) if ((head += piece).length >= PIECE_BYTES) break;
  if (!head.trim()) throw new Problem(400, 'The file is empty.');
  // UTF-16 without a byte-order mark can be valid UTF-8.
  if (head.slice(0, 16).includes('\0')) throw undecodable(encoding);
  return { head, open };
}

async function* decode(
  chunks: AsyncIterable<Uint8Array>,
  encoding: string,
  anyFormat: boolean,
): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  try {
    for await (const chunk of chunks) {
      if (!decoder && !anyFormat) refuseOtherFormats(Buffer.from(chunk.subarray(0, SIGNATURE_BYTES)));
      decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? encoding, { fatal: true });
      for (let i = 0; i < chunk.length; i += PIECE_BYTES) {
        yield decoder.decode(chunk.subarray(i, i + PIECE_BYTES), { stream: true });
      }
    }
    yield decoder?.decode() ?? '';
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    throw undecodable(decoder!.encoding);
  }
}

function undecodable(encoding: string): Problem {
  const advice = 'Name its encoding with --encoding, such as windows-1252 or utf-16le, or save it as UTF-8.';
  return new Problem(400, `The file is not ${encoding} text. ${advice}`, { field: 'encoding' });
}

const LINE_BREAK = /\r\n?|\n/g;

export function countLineBreaks(text: string): number {
  return text.match(LINE_BREAK)?.length ?? 0;
}
