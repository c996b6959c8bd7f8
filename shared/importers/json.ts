import { LRUCache } from 'lru-cache';
import { Problem } from '../core/problem.ts';
import { type JsonItem, readLines, readValues } from './json-items.ts';
import { readFields, listIgnored, type TableSchema, inferSchema } from './schema.ts';
import type { ReadOptions } from '../contract/import-options.ts';
import { EXPORTS } from './personal.ts';
import { truncateNames } from './report.ts';
import { type DataFile, rejection, type Row } from './row.ts';
import type { TextSource } from './text.ts';

/** What opens the list of items: in a Twitter archive, bare, under the first key, or under a usual one such as Mastodon's. */
const LIST = [
  /^\s*window\.YTD\.tweets?\.part\d+\s*=\s*\[/,
  /^\s*\[(?=\s*[{\]])/,
  /^\s*\{[^]*?"orderedItems"\s*:\s*\[/,
  /^\s*\{\s*"\w+"\s*:\s*\[(?=\s*\{)/,
  /^\s*\{[^[]*?"(data|events|records|resources|results|rows)"\s*:\s*\[(?=\s*\{)/,
];

type Reader = (item: object, line: number) => Row;

const SAMPLE_SIZE = 10;
const EVENT_TYPES = new Set<unknown>(['tag', 'untag', 'interact']);

/** Undefined when the text holds no JSON objects. */
export async function openJson(text: TextSource, options: ReadOptions): Promise<DataFile | undefined> {
  const items = readJsonItems(text);
  if (!items) return undefined;
  const sample = await sampleItems(items());
  const personal = EXPORTS.find(({ shape }) => sample.some((item) => shape.safeParse(item).success));
  const read = personal?.read ?? createRowReader(options);
  const rows = (): AsyncIterable<Row[]> => readRows(items(), read);
  if (personal) return { layout: { format: personal.format }, system: personal.system, rows };
  return { layout: { format: 'JSON', ignored: listIgnoredKeys(sample, options) }, rows };
}

/** The items of a list, indented objects that follow one another, or lines. */
function readJsonItems(text: TextSource): (() => AsyncIterable<JsonItem[]>) | undefined {
  const lines = text.head.trimStart().split(/[\r\n]+/, 3);
  if (parseObject(lines[0]) && lines[1]?.startsWith('{')) return () => readLines(text);
  const start = LIST.map((opening) => opening.exec(text.head)?.[0].length).find(Boolean);
  if (start || lines[0].trim() === '{') return () => readValues(text, start ?? 0);
  // JSON Lines may start with a bad line or two.
  return lines.some((line) => /^\s*\{\s*"/.test(line)) ? () => readLines(text) : undefined;
}

async function sampleItems(items: AsyncIterable<JsonItem[]>): Promise<object[]> {
  const sample: JsonItem[] = [];
  for await (const some of items) if (sample.push(...some.slice(0, SAMPLE_SIZE)) >= SAMPLE_SIZE) break;
  return sample.slice(0, SAMPLE_SIZE).flatMap(({ json }) => parseObject(json) ?? []);
}

/** `type` is not listed: exports write it for resources and links, although their keys already identify them. */
function listIgnoredKeys(sample: object[], options: ReadOptions): string[] {
  const ignored = sample.map(Object.keys).flatMap((keys) => {
    try {
      return listIgnored(keys, inferSchema(keys, options));
    } catch {
      // Its row will be rejected.
      return [];
    }
  });
  return truncateNames(new Set(ignored.filter((key) => key !== 'type')));
}

function parseObject(json: string): object | undefined {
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

async function* readRows(items: AsyncIterable<JsonItem[]>, read: Reader): AsyncGenerator<Row[]> {
  for await (const some of items) yield some.map((item) => toRow(item, read));
}

function toRow({ json, line }: JsonItem, read: Reader): Row {
  const item = parseObject(json);
  if (!item) return rejection(line, 'This is not a valid JSON object.');
  try {
    return read(item, line);
  } catch (error) {
    if (error instanceof Problem) return rejection(line, error.message);
    throw error;
  }
}

/** An object's keys are read as a table's header is. */
function createRowReader(options: ReadOptions): Reader {
  const schemas = new LRUCache<string, TableSchema>({ max: 100 });
  return (item, line) => {
    const names = Object.keys(item);
    const key = names.join('\0');
    const schema = schemas.get(key) ?? inferSchema(names, options);
    schemas.set(key, schema);
    const isOrphan = schema.kind === 'resource' && 'type' in item && EVENT_TYPES.has(item.type);
    if (isOrphan) return rejection(line, 'The user is missing.');
    return { kind: schema.kind, line, fields: readFields(schema, Object.values(item)) };
  };
}
