import { personId } from '../domain/activity.ts';
import { type Event, toFacts } from '../domain/events.ts';
import type { ListedResource, Resource } from '../domain/resource.ts';
import { isTooLarge, MAX_RESOURCE_BYTES } from '../contract/resource-size.ts';
import { normaliseTags } from '../core/tag.ts';
import { fitsQuery, LIMITS } from '../contract/limits.ts';
import { Problem } from '../core/problem.ts';
import { parseBoolean, parseId, parseNumber, parseString } from './cells.ts';
import { badRow, type ParsedRow } from './record.ts';
import type { Fields } from './columns.ts';
import type { TableKind } from './schema.ts';
import { parseList } from './lists.ts';
import type { ReadOptions } from '../contract/import-options.ts';
import type { FileLayout } from '../contract/import-report.ts';
import type { Dialect } from './dialects.ts';
import { interpretType } from './event-types.ts';
import { parseTime, type TimeStyle } from './time.ts';

/** A row before its values are parsed. Every format is read into these. */
export type Row = { line: number } & (
  | { kind: TableKind; fields: Fields }
  | Extract<ParsedRow, { kind: 'skipped' | 'rejected' }>
);

export const rejection = (line: number, message: string): Row => ({ kind: 'rejected', line, message });

/** A file whose format is known. */
export interface DataFile {
  layout: FileLayout;
  /** For a personal export: the system that it comes from. */
  system?: string;
  /** What the report is to say of the file as a whole, once its rows have been read. */
  notes?: Iterable<string>;
  /** What the format is known to mean by its ratings. */
  scale?: Dialect['scale'];
  rows(): AsyncIterable<Row[]>;
}

/** A dialect's default system is for a person's own upload. A team that has added a column of users names its own. */
export function describeDialect(
  dialect: Dialect | undefined,
  { user }: ReadOptions,
): Pick<DataFile, 'system' | 'scale'> {
  return { system: user === undefined ? undefined : dialect?.system, scale: dialect?.scale };
}

/** The options, with what the whole file has told. */
export interface ParseOptions extends ReadOptions, TimeStyle {}

const FLAG = /^(true|t|false|f|yes|y|no|n)$/i;

export function parseRow(row: Row, options: ParseOptions): ParsedRow {
  if (!('fields' in row)) return row;
  try {
    if (row.kind === 'activity') return parseActivity(row.fields, options);
    if (options.user !== undefined) throw badRow("A person's own upload holds only their activity.");
    return PARSERS[row.kind](row.fields, options);
  } catch (error) {
    if (error instanceof Problem) return { kind: 'rejected', message: error.message };
    throw error;
  }
}

const PARSERS: Record<Exclude<TableKind, 'activity'>, (fields: Fields, options: ParseOptions) => ParsedRow> = {
  resource: (fields, options) => ({ kind: 'resource', resource: parseResource(fields, options) }),
  link: (fields, options) => ({
    kind: 'link',
    from: { system: parseSystem(fields, options), account: requireId(fields.account, 'account') },
    user: requireId(fields.user, 'user'),
  }),
  merge: ({ from, into }) => ({
    kind: 'link',
    from: { user: requireId(from, '"from" user') },
    user: requireId(into, '"into" user'),
  }),
  system: (fields, options) => ({
    kind: 'system',
    system: { name: parseSystem(fields, options), private: parseBoolean(fields.private, 'private flag') ?? true },
  }),
};

function requireId(value: unknown, name: string): string {
  const id = parseId(value, name);
  if (id === undefined) throw badRow(`The ${name} is missing.`);
  if (!fitsQuery(id)) throw badRow(`The ${name} takes more than ${LIMITS.idBytes} bytes in UTF-8.`);
  return id;
}

function parseSystem(fields: Fields, options: ReadOptions): string {
  const system = parseId(fields.system, 'system', LIMITS.systemLength) ?? options.system;
  if (system === undefined) throw badRow('The system is missing. Give it in the row, or with --system.');
  if (options.user !== undefined && system !== options.system) throw badRow('The row names another system.');
  return system;
}

function parsePerson(fields: Fields, system: string, options: ReadOptions): string {
  const [user, account] = [parseId(fields.user, 'user'), parseId(fields.account, 'account')];
  if (options.user !== undefined) {
    if ((user ?? options.user) !== options.user || account) throw badRow('The row names another user.');
    return options.user;
  }
  if (user && account) throw badRow('The row has both a user and an account. It takes one or the other.');
  const source = account ?? parseId(fields.linkedAccount, 'linked account');
  return source ? personId({ system, account: requireId(source, 'account') }) : requireId(user, 'user');
}

function parseActivity(fields: Fields, options: ParseOptions): ParsedRow {
  const system = parseSystem(fields, options);
  const person = parsePerson(fields, system, options);
  const resource = parseId(fields.resource, 'resource') && requireId(fields.resource, 'resource');
  const tag = parseString(fields.tag, 'tag', LIMITS.tagLength);
  const tags = parseList(fields.tags, 'tag') ?? [];
  if (tag) tags.push(tag);
  const [title, body] = [parseText(fields.title, 'title', LIMITS.titleLength), parseText(fields.text, 'text')];
  const text =
    title && body ? `${title}\n${body}`.slice(0, LIMITS.textLength).toWellFormed() : title || body || undefined;
  const named = typeof fields.type === 'string' ? fields.type : undefined;
  const meaning = interpretType(named);
  if (meaning === 'neutral') return { kind: 'skipped', reason: meaning };
  if (meaning === 'undo') throw badRow('The type seems to take something back, which only untag can do.');
  const type = parseType(named?.toLowerCase(), tags, text);
  if (type === 'interact' && !resource) throw badRow('The row has neither a resource nor a tag.');
  const value = meaning === 'dislike' ? 0 : parseLiking(fields, options);
  // Without a resource it is the tag that is disliked, so it is no stated interest.
  if (type === 'tag' && !resource && (value ?? 1) <= 0) return { kind: 'skipped', reason: 'neutral' };
  const facts = toFacts({ type, system, resource, tags, text, value }, parseTime(fields.time, options));
  return { kind: 'activity', person, facts };
}

/** A text that is too long is cut, so that its row's tags are not lost. */
function parseText(value: unknown, name: string, maxLength: number = LIMITS.textLength): string | undefined {
  const isLong = typeof value === 'string' && value.length > maxLength;
  return parseString(isLong ? value.slice(0, maxLength).toWellFormed() : value, name, maxLength);
}

/** Other programs' types, such as `click` and `purchase`, are interactions. */
function parseType(named: string | undefined, tags: readonly string[], text?: string): Event['type'] {
  if (named === 'untag' || (named === 'post' && text)) return named;
  if (!tags.some((tag) => /[^#\s]/.test(tag))) return 'interact';
  return named === 'interact' ? named : 'tag';
}

/** Above zero for a like. `inferOptions` has set `liked` for a file with ratings. */
function parseLiking(fields: Fields, { liked, unrated }: ReadOptions): number | undefined {
  const rating = parseNumber(fields.rating, 'rating');
  if (rating !== undefined) return rating === unrated ? undefined : Number(rating >= liked!);
  const isFlag = typeof fields.value === 'boolean' || (typeof fields.value === 'string' && FLAG.test(fields.value));
  return isFlag ? Number(parseBoolean(fields.value, 'value')) : parseNumber(fields.value, 'value');
}

function parseResource(fields: Fields, options: ParseOptions): Resource & Partial<ListedResource> {
  const added = parseTime(fields.added, options);
  const known = {
    system: parseSystem(fields, options),
    id: requireId(fields.resource, 'resource'),
    ...(added && { added }),
  };
  if (parseBoolean(fields.deleted, 'deleted flag')) return { deleted: true, ...known };
  const [tags, labels] = [parseList(fields.tags, 'tag'), parseList(fields.labels, 'label')];
  const resource = Object.assign(known, {
    title: parseString(fields.title, 'title', LIMITS.titleLength),
    text: parseText(fields.text, 'text'),
    url: parseString(fields.url, 'url', LIMITS.titleLength),
    tags: tags && normaliseTags(tags),
    labels: labels && [...new Set(labels)],
    score: parseNumber(fields.score, 'score'),
    votes: parseNumber(fields.votes, 'count of votes', { whole: true }),
    hidden: parseBoolean(fields.hidden, 'hidden flag'),
  });
  if ((resource.votes ?? 0) < 0) throw badRow('The count of votes is negative.');
  if (isTooLarge(resource)) throw badRow(`The resource takes more than ${MAX_RESOURCE_BYTES} bytes.`);
  return resource;
}
