import { crc32 } from 'node:zlib';
import type { RecordType } from './record-type.ts';

// Layout: the CRC-32 of the rest, the length of a JSON header, the header, then each typed array at a multiple of 8.

const VIEWS = { Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array };
const HEADER_START = 8;

/** Where a typed array lies, and the keys that lead to its place in the data. */
type Placement = [path: string[], view: keyof typeof VIEWS | 'Buffer', offset: number, bytes: number];

interface PackHeader {
  /** The version of the data's record type. */
  format: number;
  data: unknown;
  placements: Placement[];
}

const aligned = (size: number): number => Math.ceil(size / 8) * 8;

/** Serialises JSON data that may hold typed arrays and buffers at any depth. */
export function pack(data: unknown, version = 1): Buffer {
  const views: ArrayBufferView[] = [];
  const placements: Placement[] = [];
  const path = ['data'];
  let size = 0;
  function withoutViews(value: unknown): unknown {
    if (value === null || typeof value !== 'object') return value;
    if (ArrayBuffer.isView(value)) {
      const name = Buffer.isBuffer(value) ? 'Buffer' : (value as Uint8Array)[Symbol.toStringTag];
      views.push(value);
      placements.push([[...path], name, size, value.byteLength]);
      size = aligned(size + value.byteLength);
      return null;
    }
    const child = (inner: unknown, key: string | number): unknown => {
      if (typeof inner !== 'object') return inner;
      path.push(`${key}`);
      const plain = withoutViews(inner);
      path.pop();
      return plain;
    };
    if (Array.isArray(value)) return value.map(child);
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, child(inner, key)]));
  }
  const header = Buffer.from(
    JSON.stringify({ format: version, data: withoutViews(data), placements } satisfies PackHeader),
  );
  const body = aligned(HEADER_START + header.length);
  const packed = Buffer.alloc(body + size);
  packed.writeUInt32LE(header.length, 4);
  packed.set(header, HEADER_START);
  views.forEach(({ buffer, byteOffset, byteLength }, i) => {
    packed.set(new Uint8Array(buffer, byteOffset, byteLength), body + placements[i][2]);
  });
  packed.writeUInt32LE(crc32(packed.subarray(4)));
  return packed;
}

/** Reads what `pack` wrote, whatever its version. The typed arrays are views of `bytes`, not copies. */
export function unpack<T>(bytes: Uint8Array): T {
  return readPacked(bytes).data as T;
}

/** Reads a packed record, and upgrades it from the version that it was packed with. */
export function unpackRecord<T>(type: RecordType<T>, bytes: Uint8Array): T {
  const { data, format } = readPacked(bytes);
  return type.upgrade(data, format);
}

function readPacked(bytes: Uint8Array): PackHeader {
  const { buffer, byteOffset, length } = bytes.byteOffset % 8 ? new Uint8Array(bytes) : bytes;
  const packed = Buffer.from(buffer, byteOffset, length);
  if (length < HEADER_START || packed.readUInt32LE() !== crc32(packed.subarray(4))) {
    throw new Error('Packed data does not match its checksum');
  }
  const headerEnd = HEADER_START + packed.readUInt32LE(4);
  const body = byteOffset + aligned(headerEnd);
  const header = JSON.parse(packed.toString('utf8', HEADER_START, headerEnd)) as PackHeader;
  for (const [path, view, offset, size] of header.placements) {
    const parent = path.slice(0, -1).reduce<object>((outer, key) => Reflect.get(outer, key), header);
    const array =
      view === 'Buffer'
        ? Buffer.from(buffer, body + offset, size)
        : new VIEWS[view](buffer as ArrayBuffer, body + offset, size / VIEWS[view].BYTES_PER_ELEMENT);
    Reflect.set(parent, path.at(-1)!, array);
  }
  return header;
}
