import { Problem } from '../core/problem.ts';
import { type Columns, matchColumns, type Field, parseMapping, normaliseName } from './columns.ts';
import type { ReadOptions } from '../contract/import-options.ts';

/** A row's values by field: a table's strings, or any JSON. A blank cell and `null` are left out. */
export type Fields = Partial<Record<Field, unknown>>;

/** The fields that each kind of row uses. */
const KINDS = {
  activity: 'system user account resource tag tags time type value rating title text private',
  resource: 'system resource title text url tags labels score votes hidden added deleted',
  link: 'system user account',
  merge: 'from into',
  system: 'system private',
};

export type TableKind = keyof typeof KINDS;

/** The kind of a table and the field in each column, inferred from a header or from the keys of a JSON object. */
export interface TableSchema {
  kind: TableKind;
  /** A field that is spread over several columns has an entry for each. */
  columns: [Field, number][];
}

/** The state of inference. `plain` has the normalised names, and `mapped` what `--map` gives. */
interface SchemaDraft {
  plain: string[];
  columns: Columns;
  mapped: Map<Field, string>;
  has: (...fields: Field[]) => boolean;
}

/** Throws a Problem rather than guess, where a column that is not recognised may give the rows another meaning. */
export function inferSchema(names: readonly string[], options: ReadOptions): TableSchema {
  const [plain, columns] = [names.map(normaliseName), matchColumns(names, options)];
  const has = (...fields: Field[]): boolean => fields.some((field) => columns.has(field));
  const draft = { plain, columns, has, mapped: parseMapping(options.map) };
  const isPersonal = has('user', 'account') || options.user !== undefined;
  resolveAmbiguousNames(draft, isPersonal);
  const kind = inferKind(draft, isPersonal);
  if (kind === 'system') assignFallback(draft, 'system', columns.get('title'));

  const known = [...columns, ...findSpreadColumns(draft)];
  const unknown = plain.findIndex((name) => name && !known.some(([, i]) => plain[i] === name));
  if (kind === 'activity') checkActivity(draft, unknown);
  if (kind === 'resource') checkCatalogue(draft, unknown);

  const used = known.filter(([field]) => KINDS[kind].split(' ').includes(field));
  const repeated = used.find(([, i]) => plain.lastIndexOf(plain[i]) !== i);
  if (repeated) throw new Problem(400, `Two columns are named "${plain[repeated[1]]}". Rename or remove one.`);
  return { kind, columns: used };
}

/** Assigns a column to a field, unless the field has one or `--map` names it. */
function assignFallback({ columns, mapped }: SchemaDraft, field: Field, column = -1): void {
  if (column >= 0 && !columns.has(field) && !mapped.has(field)) columns.set(field, column);
}

/** What `id`, `name`, `url` and `score` mean depends on the other columns. */
function resolveAmbiguousNames(draft: SchemaDraft, isPersonal: boolean): void {
  const { plain, columns, mapped, has } = draft;
  const rival = plain[columns.get('resource') ?? -1];
  if (!isPersonal && rival && plain.includes('id') && !mapped.has('resource') && !/^(resource|item)/.test(rival)) {
    // In `id,title,artist` the artist describes the resource, but in `id,movie_id,title` the id may number the rows.
    if (/(id|sku|asin|isbn)$/.test(rival))
      throw unclear(`Both "id" and "${rival}" may be the resource`, 'resource=COLUMN');
    columns.delete('resource');
  }
  // Beside a person, `id` is as likely to number the rows, and `name` to be the person's.
  if (!has('user', 'account')) {
    assignFallback(draft, 'resource', plain.indexOf('id'));
    assignFallback(draft, 'title', plain.indexOf('name'));
  }
  assignFallback(draft, 'resource', columns.get('url'));
  if (!isPersonal) assignFallback(draft, 'score', columns.get('rating'));
  else if (!has('tag', 'tags')) assignFallback(draft, 'rating', plain.indexOf('score'));
}

function inferKind({ has }: SchemaDraft, isPersonal: boolean): TableKind {
  if (has('from') && has('into') && !has('resource')) return 'merge';
  if (has('user') && has('account') && !has('resource', 'tag', 'tags', 'rating', 'value')) return 'link';
  if (isPersonal) return 'activity';
  return has('private') && !has('resource') ? 'system' : 'resource';
}

/** `tag1,tag2,tag3`, and a `date` beside a `time`. */
function findSpreadColumns({ plain, columns, mapped, has }: SchemaDraft): TableSchema['columns'] {
  return plain.flatMap((name, i): TableSchema['columns'] => {
    if (/^(tag|keyword)\d+$/.test(name) && !has('tags') && !mapped.has('tags')) return [['tags', i]];
    return name === 'date' && plain[columns.get('time') ?? -1] === 'time' && !mapped.has('time') ? [['time', i]] : [];
  });
}

/** `unknown` is the first column that is not recognised, or -1. */
function checkActivity({ has, mapped }: SchemaDraft, unknown: number): void {
  if (has('resource') || mapped.has('resource')) return;
  if (!has('tag', 'tags') && !(has('type') && has('text'))) throw missing('the resource or the tag', 'resource=COLUMN');
  if (unknown >= 0)
    throw missing('the resource', 'resource=COLUMN, or --map resource= if the tags are stated interests');
}

/** Activity whose people are under an unknown name must not pass for a catalogue, and overwrite the real one. */
function checkCatalogue({ has, columns, mapped }: SchemaDraft, unknown: number): void {
  const mayBeUser = unknown >= 0 && (unknown < (columns.get('resource') ?? 0) || has('rating', 'value'));
  const mayBeActivity = !has('title', 'text', 'url', 'labels') && (has('time') || mayBeUser);
  if (has('tag') || (mayBeActivity && !mapped.has('user'))) {
    const catalogue = has('tag') ? 'user=,tags=COLUMN' : 'user=';
    throw missing(
      'the user',
      `user=COLUMN, or use --user for one person's file, or --map ${catalogue} for a catalogue`,
    );
  }
  if (!has('resource')) throw missing('the resource', 'resource=COLUMN');
}

function missing(what: string, remedy: string): Problem {
  return unclear(`No column is known to hold ${what}`, remedy);
}

function unclear(cause: string, remedy: string): Problem {
  return new Problem(400, `${cause}. Name it with --map ${remedy}.`, { field: 'map' });
}

export function readFields({ columns }: TableSchema, values: readonly unknown[]): Fields {
  const fields: Fields = {};
  for (const [field, column] of columns) {
    const value = values[column] ?? undefined;
    if (value !== undefined)
      fields[field] = fields[field] === undefined ? value : joinValues(field, fields[field], value);
  }
  return fields;
}

/** Tags add up, and a date goes before a time of day. */
function joinValues(field: Field, first: unknown, next: unknown): unknown {
  if (field === 'tags') return [first, next].flat();
  return typeof first === 'string' && /^\d\d?:\d\d/.test(first) ? [next, first].join(' ') : first;
}

/** The names that are not read, for the report. */
export function listIgnored(names: readonly string[], { columns }: TableSchema): string[] {
  return names.filter((name, i) => name && !columns.some(([, column]) => column === i));
}
