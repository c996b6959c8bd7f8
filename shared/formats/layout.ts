import { Problem } from '../problem.ts';
import type { ReadOptions } from './options.ts';

const ids = (nouns: string): string => nouns.replaceAll(/\w+/g, '$&id $&');

/** The names of each field, without case, spaces or punctuation. Of two that a header has, the earlier counts. */
const SYNONYMS = {
  system: 'system systemname systemid',
  user: `user ${ids('user customer member person visitor reader learner student')} uid username`,
  account: 'account accountid',
  resource: `resource ${ids('resource item movie product article book course video artist track post document')} sku asin isbn`,
  tag: 'tag tagname hashtag keyword',
  tags: 'tags hashtags keywords',
  time: 'time timestamp eventtime datetime createdat timeadded taggedat date created ts',
  type: 'type eventtype event action',
  value: 'value eventvalue',
  rating: 'rating stars',
  title: 'title',
  text: 'text description overview summary abstract body content',
  url: 'url link href',
  labels: 'labels label genres genre categories category',
  score: 'score voteaverage averagerating',
  votes: 'votes votecount numvotes',
  hidden: 'hidden',
  added: 'added',
  deleted: 'deleted',
  private: 'private',
  from: 'from',
  into: 'into',
};

export type Field = keyof typeof SYNONYMS;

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

export type Kind = keyof typeof KINDS;

/** What a header, or the keys of a JSON object, say about the values under them. */
export interface Layout {
  kind: Kind;
  columns: [Field, number][];
}

type Columns = Map<Field, number>;

const FIELDS = Object.keys(SYNONYMS) as Field[];
const NAMES = FIELDS.map((field): [Field, string[]] => [field, SYNONYMS[field].split(' ')]);

/** `User ID`, `user_id` and `userId` are one name, and so are `Time` and `Time (UTC)`. */
export function plainName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/(?<=\S) *\((?:utc|s|ms)\)|[^\p{L}\p{N}]/gu, '');
}

/** The fields that these names stand for. */
export function columnsOf(names: readonly string[], { map = {} }: ReadOptions): Columns {
  const plain = names.map(plainName);
  const mapped = mappingOf(map);
  const columns: Columns = new Map();
  for (const [field, synonyms] of NAMES) {
    const wanted = mapped.has(field)
      ? [mapped.get(field)!]
      : synonyms.filter((name) => !mapped.values().some((column) => column === name));
    const name = wanted.find((name) => name && plain.includes(name));
    if (name) columns.set(field, plain.indexOf(name));
  }
  return columns;
}

/** `--map` takes `field=column`, and also the reverse where only that makes sense. */
export function mappingOf(map: Record<string, string>): Map<Field, string> {
  const isField = (name: string): name is Field => Object.hasOwn(SYNONYMS, name);
  const pairs = Object.entries(map).map(([left, right]): [Field, string] => {
    if (isField(left)) return [left, plainName(right)];
    if (isField(right)) return [right, plainName(left)];
    throw new Problem(400, `--map takes FIELD=COLUMN, where FIELD is one of: ${FIELDS.join(', ')}.`, { field: 'map' });
  });
  return new Map(pairs);
}

/** Throws a Problem rather than guess, where a missing column would give the rows another meaning. */
export function layoutOf(names: readonly string[], options: ReadOptions): Layout {
  const columns = columnsOf(names, options);
  const plain = names.map(plainName);
  const has = (...fields: Field[]): boolean => fields.some((field) => columns.has(field));
  const mapped = mappingOf(options.map ?? {});
  const borrow = (field: Field, column = -1): void => {
    if (column >= 0 && !has(field) && !mapped.has(field)) columns.set(field, column);
  };

  const isPersonal = has('user', 'account') || options.user !== undefined;
  // Beside a person, `id` is as likely to number the rows, and `name` to be the person's.
  if (!has('user', 'account')) {
    borrow('resource', plain.indexOf('id'));
    borrow('title', plain.indexOf('name'));
  }
  borrow('resource', columns.get('url'));
  if (!isPersonal) borrow('score', columns.get('rating'));
  else if (!has('tag', 'tags')) borrow('rating', columns.get('score'));

  const kind = kindOf(has, isPersonal);
  if (kind === 'system') borrow('system', columns.get('title'));
  const isKnown = (column: number): boolean => columns.values().some((known) => plain[known] === plain[column]);
  if (kind === 'activity' && !has('resource') && !mapped.has('resource')) {
    if (!has('tag', 'tags') && !(has('type') && has('text')))
      throw missing('the resource or the tag', 'resource=COLUMN');
    if (plain.some((name, i) => name && !isKnown(i))) {
      throw missing('the resource', 'resource=COLUMN, or with --map resource= if the tags are stated interests');
    }
  }

  const used = [...columns].filter(([field]) => KINDS[kind].split(' ').includes(field));
  const repeated = used.find(([, i]) => plain.lastIndexOf(plain[i]) !== i);
  if (repeated) throw new Problem(400, `Two columns are named "${plain[repeated[1]]}". Rename or remove one.`);
  return { kind, columns: used };
}

function kindOf(has: (...fields: Field[]) => boolean, isPersonal: boolean): Kind {
  if (has('from') && has('into') && !has('resource')) return 'merge';
  if (has('user') && has('account') && !has('resource', 'tag', 'tags', 'rating', 'value')) return 'link';
  if (isPersonal) return 'activity';
  if (has('private') && !has('resource')) return 'system';
  if (has('tag') || (has('time') && !has('title', 'text', 'url', 'labels'))) {
    throw missing(
      'the user',
      "user=COLUMN, or use --user for one person's file, or --map tags=COLUMN,time= for a catalogue",
    );
  }
  if (!has('resource')) throw missing('the resource', 'resource=COLUMN');
  return 'resource';
}

function missing(what: string, remedy: string): Problem {
  return new Problem(400, `No column is known to hold ${what}. Name it with --map ${remedy}.`, { field: 'map' });
}

export function fieldsOf({ columns }: Layout, values: readonly unknown[]): Fields {
  const fields: Fields = {};
  for (const [field, column] of columns) fields[field] = values[column] ?? undefined;
  return fields;
}
