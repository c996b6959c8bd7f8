import { hashText } from './hash.ts';

/** A list of strings, as UTF-8 laid end to end. */
export interface Strings {
  bytes: Buffer;
  /** Where each string starts, and then where the last one ends. */
  start: Uint32Array;
}

/** Distinct strings that can also be found by value. */
export interface Dictionary extends Strings {
  /** `hashText` of each string. */
  hashes: Uint32Array;
  /** A hash table with linear probing. A slot holds a position plus one, or 0 when it is empty. */
  slots: Uint32Array;
}

export function encodeStrings(list: readonly string[]): Strings {
  const start = new Uint32Array(list.length + 1);
  for (let i = 0; i < list.length; i++) start[i + 1] = start[i] + Buffer.byteLength(list[i]);
  const bytes = Buffer.alloc(start[list.length]);
  for (let i = 0; i < list.length; i++) if (list[i]) bytes.write(list[i], start[i]);
  return { bytes, start };
}

export function buildDictionary(list: readonly string[]): Dictionary {
  const hashes = new Uint32Array(list.length);
  const slots = new Uint32Array(2 ** Math.ceil(Math.log2(1.5 * list.length + 1)));
  const mask = slots.length - 1;
  for (let i = 0; i < list.length; i++) {
    hashes[i] = hashText(list[i]);
    let slot = hashes[i] & mask;
    while (slots[slot]) slot = (slot + 1) & mask;
    slots[slot] = i + 1;
  }
  return { ...encodeStrings(list), hashes, slots };
}

/** How many strings, or how many rows of a sparse matrix. */
export function sizeOf({ start }: { start: Uint32Array }): number {
  return start.length - 1;
}

export function stringAt({ bytes, start }: Strings, i: number): string {
  return bytes.toString('utf8', start[i], start[i + 1]);
}

export function decodeStrings(strings: Strings): string[] {
  return Array.from({ length: sizeOf(strings) }, (_, i) => stringAt(strings, i));
}

/** The position of `text`, or -1. */
export function find(dictionary: Dictionary, text: string): number {
  const { hashes, slots } = dictionary;
  const hash = hashText(text);
  const mask = slots.length - 1;
  for (let slot = hash & mask; slots[slot]; slot = (slot + 1) & mask) {
    const i = slots[slot] - 1;
    if (hashes[i] === hash && stringAt(dictionary, i) === text) return i;
  }
  return -1;
}

/** Interns strings: each gets a number, in the order in which they are first seen. */
export class Numbering {
  readonly list: string[] = [];
  readonly #numbers = new Map<string, number>();

  intern(text: string): number {
    let number = this.#numbers.get(text);
    if (number === undefined) this.#numbers.set(text, (number = this.list.push(text) - 1));
    return number;
  }
}
