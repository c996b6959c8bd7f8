import { Problem } from '../core/problem.ts';
import { type Columns, matchColumns, type Field, parseMapping, normaliseName, THINGS } from './columns.ts';
import { type Dialect, findDialect, pickName } from './dialects.ts';
import type { ReadOptions } from '../contract/import-options.ts';

/** The fields that each kind of row uses. */
const KINDS = {
  activity:
    'system user account linkedAccount resource tag tags time type value reaction disliked skipped rating title text labels private public',
  resource: 'system resource title text url tags labels score votes hidden added deleted private public',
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
  dialect?: Dialect;
}

const THING_TITLE = new RegExp(`^(item|${THINGS})(title|name)$`);
/** Columns that a table of orders or visits has, and a catalogue does not. */
const OF_PEOPLE =
  /^(user|customer|buyer|client|billing)?e?mail(address)?$|^(customer|buyer|client|order|invoice|transaction|session)(id|no|number|name|date)$/;

/** The state of inference. `plain` has the normalised names, and `mapped` what `--map` or the dialect gives. */
interface SchemaDraft {
  plain: string[];
  columns: Columns;
  mapped: Map<Field, string>;
  has: (...fields: Field[]) => boolean;
}

/** Throws a Problem rather than guess, where a column that is not recognised may give the rows another meaning. */
export function inferSchema(names: readonly string[], options: ReadOptions): TableSchema {
  const plain = names.map(normaliseName);
  const dialect = findDialect(plain);
  const given = parseMapping(options.map);
  if (dialect?.refusal && !given.has('resource')) throw new Problem(400, dialect.refusal, { field: 'map' });
  const mapped = new Map([...listDialectColumns(dialect, plain), ...given]);
  const columns = matchColumns(names, mapped);
  const has = (...fields: Field[]): boolean => fields.some((field) => columns.has(field));
  const draft = { plain, columns, has, mapped };
  const isPersonal = has('user', 'account') || options.user !== undefined;
  if (dialect?.system && !isPersonal && !given.has('user')) {
    const remedy = 'Say whose with --user, or read it as a catalogue with --map user=';
    throw new Problem(400, `This is one person's ${dialect.format}. ${remedy}`, { field: 'user' });
  }
  resolveAmbiguousNames(draft, isPersonal, options);
  const kind = inferKind(draft, isPersonal);
  if (kind === 'system') assignFallback(draft, 'system', plain.indexOf('name'));

  const known = [...columns, ...findSpreadColumns(draft, names)];
  const knownNames = new Set(known.map(([, i]) => plain[i]));
  const unknown = plain.findIndex((name) => name && !knownNames.has(name));
  if (kind === 'activity') checkActivity(draft, unknown);
  if (kind === 'resource') checkCatalogue(draft, unknown);
  // Orders name their products too, so such a title is no sign of a catalogue.
  const title = has('title') || mapped.has('title') ? -1 : plain.findIndex((name) => THING_TITLE.test(name));
  if (title >= 0) known.push(['title', title]);

  const isUsed = ([field, i]: [Field, number]): boolean =>
    KINDS[kind].split(' ').includes(field) &&
    // A genre describes the resource, but a label may be the person's own.
    (kind !== 'activity' || field !== 'labels' || (plain[i].startsWith('label') && !has('tag', 'tags')));
  const used = known.filter(isUsed);
  const byName = Map.groupBy(
    names.filter((name) => !name.includes('.')),
    normaliseName,
  );
  const repeated = used.find(([, i]) => (byName.get(plain[i])?.length ?? 0) > 1);
  if (repeated) throw new Problem(400, `Two columns are named "${plain[repeated[1]]}". Rename or remove one.`);
  return { kind, columns: used, dialect };
}

function listDialectColumns(dialect: Dialect | undefined, plain: string[]): [Field, string][] {
  return Object.entries(dialect?.map ?? {}).flatMap(([field, names]): [Field, string][] => {
    const name = pickName(names, [...plain, '']);
    return name === undefined ? [] : [[field as Field, name]];
  });
}

/** Assigns a column to a field, unless the field has one or `--map` names it. */
function assignFallback({ columns, mapped }: SchemaDraft, field: Field, column = -1): void {
  if (column >= 0 && !columns.has(field) && !mapped.has(field)) columns.set(field, column);
}

/** What `id`, `name`, `url`, `score` and `shared` mean depends on the other columns. */
function resolveAmbiguousNames(draft: SchemaDraft, isPersonal: boolean, { user, liked }: ReadOptions): void {
  const { plain, columns, mapped, has } = draft;
  const rival = plain[columns.get('resource') ?? -1];
  if (!isPersonal && rival && plain.includes('id') && !mapped.has('resource') && !/^(resource|item)/.test(rival)) {
    // In `id,title,artist` the artist describes the resource, but in `id,movie_id,title` the id may number the rows.
    if (/(id|sku|asin|isbn)$/.test(rival))
      throw unclear(`Both "id" and "${rival}" may be the resource`, 'resource=COLUMN');
    columns.delete('resource');
  }
  // In a person's own file, `id` is most often another service's, and only the address can match anybody else's.
  if (user !== undefined) assignFallback(draft, 'resource', columns.get('url'));
  // Beside a person, `id` is as likely to number the rows, and `name` to be the person's.
  if (!has('user', 'account')) {
    assignFallback(draft, 'resource', plain.indexOf('id'));
    assignFallback(draft, 'title', plain.indexOf('name'));
  }
  assignFallback(draft, 'resource', columns.get('url'));
  if (!isPersonal) assignFallback(draft, 'score', columns.get('rating'));
  else if (!has('tag', 'tags')) assignFallback(draft, 'rating', plain.indexOf('score'));
  if (isPersonal) assignFallback(draft, 'time', columns.get('added'));
  if (liked !== undefined && !has('type')) assignFallback(draft, 'rating', columns.get('value'));
  // A table of orders tells its returns by their status, or by a negative quantity.
  if (isPersonal && !has('tag', 'tags', 'rating')) {
    assignFallback(
      draft,
      'type',
      plain.findIndex((name) => /^(order|financial|payment)?status$/.test(name)),
    );
    assignFallback(draft, 'value', plain.indexOf('quantity'));
  }
  // Of a bookmark, `shared` says who may see it. Of a video, it may say what a viewer did.
  if (has('url')) assignFallback(draft, 'public', plain.indexOf('shared'));
}

function inferKind({ has }: SchemaDraft, isPersonal: boolean): TableKind {
  if (has('from') && has('into') && !has('resource')) return 'merge';
  if (has('user') && has('account') && !has('resource', 'tag', 'tags', 'rating', 'value')) return 'link';
  if (isPersonal) return 'activity';
  return has('private') && !has('resource') ? 'system' : 'resource';
}

/** `tag1,tag2,tag3`, a `date` beside a `time`, `day,month,year`, and every further mark of privacy. */
function findSpreadColumns(
  { plain, columns, mapped, has }: SchemaDraft,
  names: readonly string[],
): TableSchema['columns'] {
  const spread = plain.flatMap((name, i): TableSchema['columns'] => {
    if (/^(tag|keyword)\d+$/.test(name) && !has('tags') && !mapped.has('tags')) return [['tags', i]];
    const isMark = /(^|\.)(is.?)?private$/i.test(names[i]) && i !== columns.get('private');
    if (isMark && !mapped.has('private')) return [['private', i]];
    return name === 'date' && plain[columns.get('time') ?? -1] === 'time' && !mapped.has('time') ? [['time', i]] : [];
  });
  const date = ['year', 'month', 'day'].map((part) => plain.findIndex((name) => name.replace(/^date/, '') === part));
  if (!has('time') && !mapped.has('time') && !date.includes(-1)) for (const i of date) spread.push(['time', i]);
  return spread;
}

/** `unknown` is the first column that is not recognised, or -1. */
function checkActivity({ has, mapped }: SchemaDraft, unknown: number): void {
  if (has('resource') || mapped.has('resource')) return;
  // In `id,title,reader`, the person may only describe the resource.
  const catalogue = has('user') && has('title') ? ', or --map user= for a catalogue' : '';
  if (!has('tag', 'tags') && !(has('type') && has('text'))) {
    const users = 'A table that only describes users, as by age or country, cannot be imported';
    throw missing('the resource or the tag', `resource=COLUMN or --map tags=COLUMN${catalogue}. ${users}`);
  }
  if (unknown >= 0)
    throw missing('the resource', `resource=COLUMN, or --map resource= if the tags are stated interests${catalogue}`);
}

/** Activity whose people are under an unknown name must not pass for a catalogue, and overwrite the real one. */
function checkCatalogue({ plain, has, columns, mapped }: SchemaDraft, unknown: number): void {
  const mayBeUser =
    unknown >= 0 && (unknown < (columns.get('resource') ?? 0) || has('rating', 'value', 'reaction', 'disliked'));
  const isBare = !has('title', 'text', 'url', 'labels');
  const mayBeActivity = (isBare && (has('time') || mayBeUser)) || plain.some((name) => OF_PEOPLE.test(name));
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
