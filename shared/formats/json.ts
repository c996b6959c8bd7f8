import { LRUCache } from 'lru-cache';
import { Problem } from '../problem.ts';
import { badRow } from './entry.ts';
import { type Item, linesOf, valuesOf } from './json-items.ts';
import { fieldsOf, ignoredIn, type Layout, layoutOf } from './layout.ts';
import type { ReadOptions } from './options.ts';
import { EXPORTS } from './personal.ts';
import { namesToShow } from './report.ts';
import type { Document, Row } from './row.ts';
import type { Text } from './text.ts';

/** What opens the list of items: in a Twitter archive, bare, under the first key, or under a usual one such as Mastodon's. */
const LIST = [
  /^\s*window\.YTD\.tweets?\.part\d+\s*=\s*\[/,
  /^\s*\[(?=\s*[{\]])/,
  /^\s*\{[^]*?"orderedItems"\s*:\s*\[/,
  /^\s*\{\s*"\w+"\s*:\s*\[(?=\s*\{)/,
  /^\s*\{[^[]*?"(data|events|records|resources|results|rows)"\s*:\s*\[(?=\s*\{)/,
];

const SAMPLE_SIZE = 10;

/** Undefined when the text holds no JSON objects. */
export async function jsonOf(text: Text, options: ReadOptions): Promise<Document | undefined> {
  // JSON Lines may start with a bad line or two.
  const lines = text.head.trimStart().split(/[\r\n]+/, 3);
  const isLines = lines.some((line) => /^\s*\{\s*"/.test(line));
  const isSeveral = lines[1]?.startsWith('{') && objectOf(lines[0]);
  const start = (!isSeveral && LIST.map((opening) => opening.exec(text.head)?.[0].length).find(Boolean)) || 0;
  const isIndented = /^\s*\{[ \t]*[\r\n]/.test(text.head);
  if (!start && !isIndented && !isLines) return undefined;
  const items = (): AsyncIterable<Item[]> => (start || isIndented ? valuesOf(text, start) : linesOf(text));

  const sample = await sampleOf(items());
  const personal = EXPORTS.find(({ shape }) => sample.some((item) => shape.safeParse(item).success));
  const read = personal?.read ?? rowReader(options);
  async function* rows(): AsyncGenerator<Row[]> {
    for await (const some of items()) yield some.map(({ line, json }) => rowOf(json, line, read));
  }
  if (personal) return { reading: { format: personal.format }, system: personal.system, rows };
  return { reading: { format: start ? 'JSON' : 'JSON Lines', ignored: ignoredKeys(sample, options) }, rows };
}

async function sampleOf(items: AsyncIterable<Item[]>): Promise<object[]> {
  const sample: Item[] = [];
  for await (const some of items) if (sample.push(...some.slice(0, SAMPLE_SIZE)) >= SAMPLE_SIZE) break;
  return sample.slice(0, SAMPLE_SIZE).flatMap(({ json }) => objectOf(json) ?? []);
}

/** `type` is left out: the keys alone tell a resource or a link, but an export names it too. */
function ignoredKeys(sample: object[], options: ReadOptions): string[] {
  const ignored = sample.map(Object.keys).flatMap((keys) => {
    try {
      return ignoredIn(keys, layoutOf(keys, options));
    } catch {
      // Its row will be rejected.
      return [];
    }
  });
  return namesToShow(new Set(ignored.filter((key) => key !== 'type')));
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
