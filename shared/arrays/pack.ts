import { checkFormat, FORMAT } from '../format.ts';
import { crc32 } from 'node:zlib';

// Layout: the CRC-32 of the rest, the length of a JSON header, the header, then each typed array at a multiple of 8.

const VIEWS = { Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array };
const HEADER_START = 8;

interface Placeholder {
  $view: keyof typeof VIEWS | 'Buffer';
  offset: number;
  bytes: number;
}

const aligned = (size: number): number => Math.ceil(size / 8) * 8;

/** Serialises JSON data that may hold typed arrays and buffers at any depth. */
export function pack(data: unknown): Buffer {
  const placed: [ArrayBufferView, number][] = [];
  let size = 0;
  function place(value: unknown): unknown {
    if (!ArrayBuffer.isView(value)) return value;
    const $view = Buffer.isBuffer(value) ? 'Buffer' : (Object.prototype.toString.call(value).slice(8, -1) as 'Buffer');
    const placeholder: Placeholder = { $view, offset: size, bytes: value.byteLength };
    placed.push([value, size]);
    size = aligned(size + value.byteLength);
    return placeholder;
  }
  // Children are placed from their parent, before JSON.stringify can call a buffer's toJSON.
  const placeChildren = (_key: string, value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(place);
    if (value === null || typeof value !== 'object') return value;
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, place(child)]));
  };
  const header = Buffer.from(JSON.stringify({ format: FORMAT, data }, placeChildren));
  const body = aligned(HEADER_START + header.length);
  const packed = Buffer.alloc(body + size);
  packed.writeUInt32LE(header.length, 4);
  packed.set(header, HEADER_START);
  for (const [view, offset] of placed) {
    packed.set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength), body + offset);
  }
  packed.writeUInt32LE(crc32(packed.subarray(4)));
  return packed;
}

/** Reads what `pack` wrote. The typed arrays are views of `bytes`, not copies. */
export function unpack<T>(bytes: Uint8Array): T {
  const { buffer, byteOffset, length } = bytes.byteOffset % 8 ? new Uint8Array(bytes) : bytes;
  const packed = Buffer.from(buffer, byteOffset, length);
  if (length < HEADER_START || packed.readUInt32LE() !== crc32(packed.subarray(4))) {
    throw new Error('Packed data does not match its checksum');
  }
  const headerEnd = HEADER_START + packed.readUInt32LE(4);
  const body = byteOffset + aligned(headerEnd);
  const revive = (_key: string, value: Placeholder | null): unknown => {
    if (!value?.$view) return value;
    if (value.$view === 'Buffer') return Buffer.from(buffer, body + value.offset, value.bytes);
    const View = VIEWS[value.$view];
    return new View(buffer as ArrayBuffer, body + value.offset, value.bytes / View.BYTES_PER_ELEMENT);
  };
  const header = JSON.parse(packed.toString('utf8', HEADER_START, headerEnd), revive) as { format: number; data: T };
  checkFormat(header.format, 'The stored data');
  return header.data;
}
