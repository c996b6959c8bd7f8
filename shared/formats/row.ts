import { personId } from '../folksonomy/activity.ts';
import { type Event, factsOf } from '../folksonomy/events.ts';
import { isTooLarge, MAX_RESOURCE_BYTES, type ListedResource, type Resource } from '../folksonomy/resource.ts';
import { normaliseTags } from '../folksonomy/tag.ts';
import { LIMITS } from '../limits.ts';
import { Problem } from '../problem.ts';
import { booleanOf, idOf, numberOf, stringOf } from './cells.ts';
import { badRow, type Meaning } from './entry.ts';
import type { Fields, Kind } from './layout.ts';
import { listOf } from './lists.ts';
import type { ReadOptions } from './options.ts';
import type { Reading } from './report.ts';
import { timeOf } from './time.ts';

/** What every format is first read into. */
export type Row = { line: number } & (
  | { kind: Kind; fields: Fields }
  | Extract<Meaning, { kind: 'skipped' | 'rejected' }>
);

export const rejection = (line: number, message: string): Row => ({ kind: 'rejected', line, message });

/** A file whose format is known. */
export interface Document {
  reading: Reading;
  /** For a personal export: the system that it comes from. */
  system?: string;
  rows(): AsyncIterable<Row[]>;
}

const DISLIKING = /^(dislike|down.?vote|thumbs?.?down|not.?interested)d?$/;
const FLAG = /^(true|false|yes|no)$/i;
const UNDOING = /^(remove|delete|un-?(tag|like|follow|save|fav|star|bookmark|subscribe|enrol))/;

export function meaningOf(row: Row, options: ReadOptions): Meaning {
  if (!('fields' in row)) return row;
  try {
    if (row.kind === 'activity') return activityOf(row.fields, options);
    if (options.user !== undefined) throw badRow("A person's own upload holds only their activity.");
    return OTHERS[row.kind](row.fields, options);
  } catch (error) {
    if (error instanceof Problem) return { kind: 'rejected', message: error.message };
    throw error;
  }
}

const OTHERS: Record<Exclude<Kind, 'activity'>, (fields: Fields, options: ReadOptions) => Meaning> = {
  resource: (fields, options) => ({ kind: 'resource', resource: resourceOf(fields, options) }),
  link: (fields, options) => ({
    kind: 'link',
    from: { system: systemOf(fields, options), account: required(fields.account, 'account') },
    user: required(fields.user, 'user'),
  }),
  merge: ({ from, into }) => ({
    kind: 'link',
    from: { user: required(from, '"from" user') },
    user: required(into, '"into" user'),
  }),
  system: (fields, options) => ({
    kind: 'system',
    system: { name: systemOf(fields, options), private: booleanOf(fields.private, 'private flag') ?? true },
  }),
};

function required(value: unknown, name: string): string {
  const id = idOf(value, name);
  if (id === undefined) throw badRow(`The ${name} is missing.`);
  return id;
}

function systemOf(fields: Fields, options: ReadOptions): string {
  const system = idOf(fields.system, 'system', LIMITS.systemLength) ?? options.system;
  if (system === undefined) throw badRow('The system is missing. Give it in the row, or with --system.');
  if (options.user !== undefined && system !== options.system) throw badRow('The row names another system.');
  return system;
}

function personOf(fields: Fields, system: string, options: ReadOptions): string {
  const [user, account] = [idOf(fields.user, 'user'), idOf(fields.account, 'account')];
  if (options.user !== undefined) {
    if ((user ?? options.user) !== options.user || account) throw badRow('The row names another user.');
    return options.user;
  }
  if (user && account) throw badRow('The row has both a user and an account. It takes one or the other.');
  return account ? personId({ system, account }) : required(user, 'user');
}

function activityOf(fields: Fields, options: ReadOptions): Meaning {
  const system = systemOf(fields, options);
  const person = personOf(fields, system, options);
  if (booleanOf(fields.private, 'private flag')) return { kind: 'skipped', reason: 'private' };
  const resource = idOf(fields.resource, 'resource');
  const tag = stringOf(fields.tag, 'tag', LIMITS.tagLength);
  const tags = listOf(fields.tags, 'tag') ?? [];
  if (tag) tags.push(tag);
  const [title, body] = [idOf(fields.title, 'title', LIMITS.titleLength), idOf(fields.text, 'text', LIMITS.textLength)];
  const text = title && body ? `${title}\n${body}`.slice(0, LIMITS.textLength).toWellFormed() : (title ?? body);
  const named = idOf(fields.type, 'type')?.toLowerCase();
  const type = typeOf(named, tags, text);
  if (type === 'interact' && !resource) throw badRow('The row has neither a resource nor a tag.');
  const value = named && DISLIKING.test(named) ? 0 : likingOf(fields, options);
  const facts = factsOf({ type, system, resource, tags, text, value }, timeOf(fields.time, options.dates));
  return { kind: 'activity', person, facts };
}

/** Other programs' types, such as `click` and `purchase`, are interactions. */
function typeOf(named: string | undefined, tags: readonly string[], text?: string): Event['type'] {
  if (named === 'untag' || (named === 'post' && text)) return named;
  if (named && UNDOING.test(named)) {
    throw badRow('The type seems to take something back. Write that as untag, or ignore it with --map type=');
  }
  if (!tags.some((tag) => /[^#\s]/.test(tag))) return 'interact';
  return named === 'interact' ? named : 'tag';
}

/** Above zero for a like. `liked` has been settled for a file with ratings. */
function likingOf(fields: Fields, { liked }: ReadOptions): number | undefined {
  const rating = numberOf(fields.rating, 'rating');
  if (rating !== undefined) return Number(rating >= liked!);
  const isFlag = typeof fields.value === 'boolean' || (typeof fields.value === 'string' && FLAG.test(fields.value));
  return isFlag ? Number(booleanOf(fields.value, 'value')) : numberOf(fields.value, 'value');
}

function resourceOf(fields: Fields, options: ReadOptions): Resource & Partial<ListedResource> {
  const added = timeOf(fields.added, options.dates);
  const known = {
    system: systemOf(fields, options),
    id: required(fields.resource, 'resource'),
    ...(added && { added }),
  };
  if (booleanOf(fields.deleted, 'deleted flag')) return { deleted: true, ...known };
  const [tags, labels] = [listOf(fields.tags, 'tag'), listOf(fields.labels, 'label')];
  const resource = Object.assign(known, {
    title: stringOf(fields.title, 'title', LIMITS.titleLength),
    text: stringOf(fields.text, 'text', LIMITS.textLength),
    url: stringOf(fields.url, 'url', LIMITS.titleLength),
    tags: tags && normaliseTags(tags),
    labels: labels && [...new Set(labels)],
    score: numberOf(fields.score, 'score'),
    votes: numberOf(fields.votes, 'count of votes', { whole: true }),
    hidden: booleanOf(fields.hidden, 'hidden flag'),
  });
  if ((resource.votes ?? 0) < 0) throw badRow('The count of votes is negative.');
  if (isTooLarge(resource)) throw badRow(`The resource takes more than ${MAX_RESOURCE_BYTES} bytes.`);
  return resource;
}
