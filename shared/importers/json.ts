import { LRUCache } from 'lru-cache';
import { LIMITS } from '../contract/limits.ts';
import { Problem } from '../core/problem.ts';
import { normaliseName, parseMapping } from './columns.ts';
import type { Dialect } from './dialects.ts';
import { createRowReader, type RowReader } from './fields.ts';
import { type JsonItem, parseObject, readLines, readValues } from './json-items.ts';
import { flattenObject } from './json-keys.ts';
import { findListOpening } from './json-lists.ts';
import { describeIgnored, listColumnNotes, listIgnored } from './layout.ts';
import { inferSchema, type TableKind } from './schema.ts';
import type { ReadOptions } from '../contract/import-options.ts';
import { EXPORTS, postToRow } from './personal.ts';
import { type DataFile, describeDialect, rejection, type Row } from './row.ts';
import type { TextSource } from './text.ts';

const PRIVATE_LIST = /"(is_?)?(private"\s*:\s*true|public"\s*:\s*false)/i;
const OTHER_LIST =
  'The file holds several lists, and only one is read. To import another, save it as a file of its own.';

type Reader = (item: object, line: number) => Row | Row[] | undefined;

const SAMPLE_SIZE = 100;
/** How many of the first items tell whether the file is a known export. */
const EXPORT_SAMPLE_SIZE = 10;
const EVENT_TYPES = new Set<unknown>(['tag', 'untag', 'interact']);

/** Undefined when the text holds no JSON objects. */
export async function openJson(text: TextSource, options: ReadOptions): Promise<DataFile | undefined> {
  const notes = new Set<string>();
  const { items, opening = '' } = findItems(text, () => notes.add(OTHER_LIST)) ?? {};
  if (!items) return undefined;
  if (/\[\s*\{/.test(opening)) notes.add(OTHER_LIST);
  const sample = await sampleItems(items());
  const personal = EXPORTS.find(({ shape }) =>
    sample.slice(0, EXPORT_SAMPLE_SIZE).some((item) => shape.safeParse(item).success),
  );
  if (personal) {
    return {
      layout: { format: personal.format },
      system: personal.system,
      rows: () => readRows(items(), personal.read),
    };
  }
  const read: Reader = PRIVATE_LIST.test(opening)
    ? (_, line) => postToRow('private', line)
    : createObjectReader(options);
  return { ...describeKeys(sample, read, options, notes), notes, rows: () => readRows(items(), read) };
}

/** The items of a list with the text that opens it, indented objects that follow one another, or lines. */
function findItems(
  text: TextSource,
  onOtherList: () => void,
): { items: () => AsyncIterable<JsonItem[]>; opening?: string } | undefined {
  const lines = text.head.trimStart().split(/[\r\n]+/, 3);
  if (parseObject(lines[0]) && lines[1]?.startsWith('{')) return { items: () => readLines(text) };
  const opening = findListOpening(text.head);
  if (opening || lines[0].trim() === '{')
    return { items: () => readValues(text, opening?.length ?? 0, onOtherList), opening };
  // JSON Lines may start with a bad line or two.
  return lines.some((line, i) => /^\s*\{\s*"/.test(line) && (!i || parseObject(line)))
    ? { items: () => readLines(text) }
    : undefined;
}

async function sampleItems(items: AsyncIterable<JsonItem[]>): Promise<object[]> {
  const sample: JsonItem[] = [];
  for await (const some of items) if (sample.push(...some.slice(0, SAMPLE_SIZE)) >= SAMPLE_SIZE) break;
  return sample.slice(0, SAMPLE_SIZE).flatMap(({ json }) => parseObject(json) ?? []);
}

/** The layout of the first items, and notes on it. Keys may be data, so those of a private item are never named. */
function describeKeys(
  sample: object[],
  read: Reader,
  options: ReadOptions,
  notes: Set<string>,
): Omit<DataFile, 'rows'> {
  const [ignored, keys] = [new Set<string>(), new Set<string>()];
  let dialect: Dialect | undefined;
  for (const item of sample) {
    const { names } = flattenObject(item);
    for (const name of names) keys.add(normaliseName(name));
    try {
      const schema = inferSchema(names, options);
      dialect ??= schema.dialect;
      if (!('fields' in (read(item, 0) ?? {}))) continue;
      for (const name of listIgnored(names, schema)) ignored.add(name);
      for (const note of listColumnNotes(names, schema, options)) notes.add(note);
    } catch (error) {
      // Without its owner no row of an export can be read. Any other fault rejects its own row.
      if (!(error instanceof Problem) || error.field === 'user') throw error;
    }
  }
  for (const [field, key] of parseMapping(options.map)) {
    if (key && !keys.has(key)) notes.add(`None of the first items has the key that --map names for ${field}.`);
  }
  // Exports write `type` for resources and links, although their keys already identify them.
  ignored.delete('type');
  return {
    layout: { format: dialect?.format ?? 'JSON', ...describeIgnored([...ignored]) },
    ...describeDialect(dialect, options),
  };
}

async function* readRows(items: AsyncIterable<JsonItem[]>, read: Reader): AsyncGenerator<Row[]> {
  for await (const some of items) yield some.flatMap((item) => toRow(item, read) ?? []);
}

function toRow({ json, line }: JsonItem, read: Reader): ReturnType<Reader> {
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
function createObjectReader(options: ReadOptions): Reader {
  const readers = new LRUCache<string, { kind: TableKind; read: RowReader }>({ max: 100 });
  return (item, line) => {
    const { names, values } = flattenObject(item);
    if (names.length > LIMITS.columns) return rejection(line, `The item has more than ${LIMITS.columns} keys.`);
    const key = names.join('\0');
    let reader = readers.get(key);
    if (!reader) {
      const schema = inferSchema(names, options);
      readers.set(key, (reader = { kind: schema.kind, read: createRowReader(names, schema, options) }));
    }
    const isOrphan = reader.kind === 'resource' && 'type' in item && EVENT_TYPES.has(item.type);
    return isOrphan ? rejection(line, 'The user is missing.') : reader.read(values, line);
  };
}
