import { posix } from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import yauzl from 'yauzl';
import { LIMITS } from '../contract/limits.ts';
import { Problem } from '../core/problem.ts';
import { SPREADSHEET } from './other-formats.ts';
import { OTHER_DATA_FILE, TABLE_FILE } from './zip-members.ts';

/** An uploaded file. Any part of it can be read, any number of times. */
export interface ByteSource {
  size: number;
  open(start: number, end: number): AsyncIterable<Uint8Array>;
}

/** The file itself, or one of the files in it. */
export interface ArchiveMember {
  /** Present in a zip. */
  name?: string;
  path?: string;
  open(): AsyncIterable<Uint8Array>;
}

/** Archives also hold photos, videos and macOS's `._` files, which are never unpacked. */
const isDataFile = (name: string): boolean =>
  !name.startsWith('.') && (TABLE_FILE.test(name) || OTHER_DATA_FILE.test(name));
const OFFICE_FILE = /^(xl\/workbook\.|content\.xml$|Index\/Document\.iwa$)/;

/** Deflate's highest possible compression ratio. */
const DEFLATE_RATIO = 1032;

export function toByteSource(blob: Blob): ByteSource {
  return { size: blob.size, open: (start, end) => blob.slice(start, end).stream() };
}

/** Unpacks gzip and zip, which are known by their first bytes, unless they hold more than `limit` bytes of data. */
export async function* listMembers(source: ByteSource, limit: number): AsyncGenerator<ArchiveMember> {
  if (source.size > LIMITS.fileBytes) throw tooLarge('The file is', LIMITS.fileBytes);
  const whole = (): AsyncIterable<Uint8Array> => source.open(0, source.size);
  const magic = Buffer.concat(await Array.fromAsync(source.open(0, Math.min(4, source.size)))).toString('hex');
  if (magic.startsWith('1f8b')) {
    // A gzip's size is known only by unpacking it, which is much faster than storing its rows.
    if (source.size * DEFLATE_RATIO > limit) await checkSize(gunzip(whole()), limit);
    yield { open: () => gunzip(whole()) };
  } else if (magic === '504b0304') yield* unzip(source, limit);
  else yield { open: whole };
}

async function checkSize(chunks: AsyncIterable<Uint8Array>, limit: number): Promise<void> {
  let size = 0;
  for await (const { length } of chunks) if ((size += length) > limit) throw tooLarge('Unpacked, the file is', limit);
}

async function* gunzip(packed: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  try {
    // A failure of either stream surfaces when the last is read.
    yield* pipeline(packed, createGunzip({ chunkSize: 2 ** 18 }), () => {});
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code?.startsWith('Z_') ? damaged(error) : error;
  }
}

class ZipReader extends yauzl.RandomAccessReader {
  /** An error from reading the source, which must not be reported as a damaged archive. */
  failure: unknown;
  readonly #source: ByteSource;

  constructor(source: ByteSource) {
    super();
    this.#source = source;
  }

  override _readStreamForRange(start: number, end: number): Readable {
    const bytes = this.#source.open(start, Math.min(end, this.#source.size));
    return Readable.from(bytes, { objectMode: false }).on('error', (error) => {
      if (error.name !== 'AbortError') this.failure = error;
    });
  }
}

async function* unzip(source: ByteSource, limit: number): AsyncGenerator<ArchiveMember> {
  const reader = new ZipReader(source);
  const refuse = (error: unknown): never => {
    throw reader.failure ?? (error instanceof Problem ? error : damaged(error));
  };
  const zip = await yauzl.fromRandomAccessReaderPromise(reader, source.size, { autoClose: false }).catch(refuse);
  async function* open(entry: yauzl.Entry): AsyncGenerator<Uint8Array> {
    try {
      yield* await zip.openReadStreamPromise(entry);
    } catch (error) {
      refuse(error);
    }
  }
  for (const entry of await listDataFiles(zip, limit).catch(refuse)) {
    yield {
      name: posix.basename(entry.fileName).slice(-100).toWellFormed(),
      path: entry.fileName,
      open: () => open(entry),
    };
  }
}

/** The sizes that a zip declares can be trusted, because yauzl stops at a file that exceeds its own. */
async function listDataFiles(zip: yauzl.ZipFile, limit: number): Promise<yauzl.Entry[]> {
  if (zip.entryCount > LIMITS.zipFiles) throw new Problem(413, `The zip holds more than ${LIMITS.zipFiles} files.`);
  const files: yauzl.Entry[] = [];
  let size = 0;
  for await (const entry of zip.eachEntry()) {
    if (OFFICE_FILE.test(entry.fileName)) throw new Problem(400, SPREADSHEET);
    if (!isDataFile(posix.basename(entry.fileName))) continue;
    if (entry.isEncrypted()) throw new Problem(400, 'The zip has a password. Unpack it, and import its files.');
    size += entry.uncompressedSize;
    if (size > limit) throw tooLarge('Unpacked, the file is', limit);
    files.push(entry);
  }
  return files;
}

function damaged(cause: unknown): Problem {
  return new Problem(400, 'The archive is damaged, cut short, or packed with a method other than deflate.', { cause });
}

function tooLarge(subject: string, limit: number): Problem {
  return new Problem(413, `${subject} larger than ${limit / 2 ** 30} GiB. Split it into several files.`);
}
