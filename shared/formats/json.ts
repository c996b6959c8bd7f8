import { LRUCache } from 'lru-cache';
import { Problem } from '../problem.ts';
import { fieldsOf, type Layout, layoutOf } from './columns.ts';
import { badRow } from './entry.ts';
import { type Item, linesOf, valuesOf } from './json-items.ts';
import type { ReadOptions } from './options.ts';
import { EXPORTS } from './personal.ts';
import type { Document, Row } from './row.ts';
import type { Text } from './text.ts';

/** What opens the list of items: in a Twitter archive, in Mastodon's outbox, bare, or under one key. */
const LIST = [
  /^\s*window\.YTD\.tweets?\.part\d+\s*=\s*\[/,
  /^\s*\{[^]*?"orderedItems"\s*:\s*\[/,
  /^\s*\[(?=\s*[{\]])/,
  /^\s*\{\s*"\w+"\s*:\s*\[(?=\s*\{)/,
];

/** Undefined when the text holds no JSON objects. */
export async function jsonOf(text: Text, options: ReadOptions): Promise<Document | undefined> {
  const start = LIST.map((opening) => opening.exec(text.head)?.[0].length).find(Boolean) ?? 0;
  const isIndented = /^\s*\{[ \t]*[\r\n]/.test(text.head);
  // JSON Lines may start with a bad line or two.
  const isLines = text.head
    .trimStart()
    .split(/[\r\n]+/, 3)
    .some((line) => /^\s*\{\s*"/.test(line));
  if (!start && !isIndented && !isLines) return undefined;
  const items = (): AsyncIterable<Item[]> => (start || isIndented ? valuesOf(text, start) : linesOf(text));

  const first = await firstOf(items());
  const personal = first && EXPORTS.find(({ shape }) => shape.safeParse(first).success);
  const read = personal?.read ?? rowReader(options);
  async function* rows(): AsyncGenerator<Row[]> {
    for await (const some of items()) yield some.map(({ line, json }) => rowOf(json, line, read));
  }
  return { reading: { format: personal?.format ?? (start ? 'JSON' : 'JSON Lines') }, system: personal?.system, rows };
}

async function firstOf(items: AsyncIterable<Item[]>): Promise<object | undefined> {
  for await (const [item] of items) if (item) return objectOf(item.json);
  return undefined;
}

function objectOf(json: string): object | undefined {
  try {
    // A numeric id beyond 2 ** 53 must keep its digits.
    const value: unknown = JSON.parse(json.replace(/,$/, ''), /[:[,]\s*\d{16}/.test(json) ? keepDigits : undefined);
    return value && typeof value === 'object' && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function keepDigits(_key: string, value: unknown, context?: { source?: string }): unknown {
  return Number.isInteger(value) && !Number.isSafeInteger(value) ? context?.source : value;
}

function rowOf(json: string, line: number, read: (item: object, line: number) => Row): Row {
  const item = objectOf(json);
  try {
    if (!item) throw badRow('This is not a valid JSON object.');
    return read(item, line);
  } catch (error) {
    if (error instanceof Problem) return { kind: 'rejected', line, message: error.message };
    throw error;
  }
}

/** An object's keys are read as a table's header is. */
function rowReader(options: ReadOptions): (item: object, line: number) => Row {
  const layouts = new LRUCache<string, Layout>({ max: 100 });
  return (item, line) => {
    const names = Object.keys(item);
    const key = names.join('\0');
    const layout = layouts.get(key) ?? layoutOf(names, options);
    layouts.set(key, layout);
    const fields = fieldsOf(layout, Object.values(item));
    if (layout.kind === 'resource' && 'type' in item && EVENT_TYPES.has(item.type))
      throw badRow('The user is missing.');
    return { kind: layout.kind, line, fields };
  };
}

const EVENT_TYPES = new Set<unknown>(['tag', 'untag', 'interact']);
