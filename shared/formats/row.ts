import { type Activity, personId } from '../folksonomy/activity.ts';
import { hashtagsOf } from '../folksonomy/hashtags.ts';
import { isTooLarge, MAX_RESOURCE_BYTES, type Resource } from '../folksonomy/resource.ts';
import { normaliseTag, normaliseTags } from '../folksonomy/tag.ts';
import { LIMITS } from '../limits.ts';
import { Problem } from '../problem.ts';
import { booleanOf, idOf, listOf, numberOf, stringOf } from './cells.ts';
import type { Fields, Kind } from './columns.ts';
import { BadRow, type Meaning } from './entry.ts';
import type { ReadOptions } from './options.ts';
import type { Reading } from './report.ts';
import { timeOf } from './time.ts';

/** What every format is first read into. */
export type Row = { line: number } & (
  | { kind: Kind; fields: Fields }
  | Extract<Meaning, { kind: 'skipped' | 'rejected' }>
);

/** A file whose format is known. */
export interface Document {
  reading: Reading;
  /** For a personal export: the system that it comes from. */
  system?: string;
  rows(): AsyncIterable<Row[]>;
}

const STARS = { most: 5, liked: 3 };

export function meaningOf(row: Row, options: ReadOptions): Meaning {
  if (!('fields' in row)) return row;
  try {
    if (row.kind === 'activity') return activityOf(row.fields, options);
    if (options.user !== undefined) throw new BadRow("A person's own upload holds only their activity.");
    return OTHERS[row.kind](row.fields, options);
  } catch (error) {
    if (error instanceof BadRow) return { kind: 'rejected', message: error.message };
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
  if (id === undefined) throw new BadRow(`The ${name} is missing.`);
  return id;
}

function systemOf(fields: Fields, options: ReadOptions): string {
  const system = idOf(fields.system, 'system', LIMITS.systemLength) ?? options.system;
  if (system === undefined) throw new BadRow('The system is missing. Give it in the row, or with --system.');
  if (options.user !== undefined && system !== options.system) throw new BadRow('The row names another system.');
  return system;
}

function personOf(fields: Fields, system: string, options: ReadOptions): string {
  const [user, account] = [idOf(fields.user, 'user'), idOf(fields.account, 'account')];
  if (options.user !== undefined) {
    if ((user ?? options.user) !== options.user || account) throw new BadRow('The row names another user.');
    return options.user;
  }
  if (user && account) throw new BadRow('The row has both a user and an account. It takes one or the other.');
  return account ? personId({ system, account }) : required(user, 'user');
}

function activityOf(fields: Fields, options: ReadOptions): Meaning {
  const system = systemOf(fields, options);
  const person = personOf(fields, system, options);
  if (booleanOf(fields.private, 'private flag')) return { kind: 'skipped', reason: 'private' };
  const resource = idOf(fields.resource, 'resource') ?? '';
  const type = idOf(fields.type, 'type')?.toLowerCase();
  const time = timeOf(fields.time, options.dates);
  const [title, body] = [idOf(fields.title, 'title', LIMITS.titleLength), idOf(fields.text, 'text', LIMITS.textLength)];
  const text = title && body ? `${title}\n${body}`.slice(0, LIMITS.textLength).toWellFormed() : (title ?? body);

  const tags = tagsOf(fields, type === 'post' && text ? hashtagsOf(text) : undefined);
  if (!resource && !tags.length) throw new BadRow('The row has neither a resource nor a tag.');
  if (type && /^(un(?!tag$)|remove|delete)/.test(type)) {
    throw new BadRow('The type seems to take something back. Write that as untag, or ignore it with --map type=');
  }
  const verb = type === 'untag' ? 'remove' : 'add';
  const facts = tags.map((tag): Activity => ({ system, resource, tag, verb, time, text }));
  const isDisliked = verb === 'add' && (type === 'dislike' || !isLiked(fields, options));
  if (resource && (isDisliked || !tags.length)) {
    facts.push({ system, resource, tag: '', verb: isDisliked ? 'dislike' : verb, time, text });
  }
  return { kind: 'activity', person, facts };
}

function tagsOf(fields: Fields, hashtags?: string[]): string[] {
  const one = stringOf(fields.tag, 'tag', LIMITS.tagLength) ?? '';
  if (fields.tags !== undefined || hashtags) {
    return normaliseTags([one, ...(listOf(fields.tags, 'tag') ?? []), ...(listOf(hashtags, 'tag') ?? [])]);
  }
  const tag = normaliseTag(one);
  return tag ? [tag] : [];
}

function isLiked(fields: Fields, { liked }: ReadOptions): boolean {
  const rating = numberOf(fields.rating, 'rating');
  if (rating === undefined) return (numberOf(fields.value, 'value') ?? 1) > 0;
  if (rating > STARS.most && liked === undefined) {
    const remedy = 'Give the lowest rating that is a like with --liked.';
    throw new Problem(400, `A rating of ${rating} is not on a scale of ${STARS.most}. ${remedy}`, { field: 'liked' });
  }
  return rating >= (liked ?? STARS.liked);
}

function resourceOf(fields: Fields, options: ReadOptions): Resource {
  const [tags, labels] = [listOf(fields.tags, 'tag'), listOf(fields.labels, 'label')];
  const resource = {
    system: systemOf(fields, options),
    id: required(fields.resource, 'resource'),
    title: stringOf(fields.title, 'title', LIMITS.titleLength),
    text: stringOf(fields.text, 'text', LIMITS.textLength),
    url: stringOf(fields.url, 'url', LIMITS.titleLength),
    tags: tags && normaliseTags(tags),
    labels: labels && [...new Set(labels)],
    score: numberOf(fields.score, 'score'),
    votes: numberOf(fields.votes, 'count of votes', { whole: true }),
    hidden: booleanOf(fields.hidden, 'hidden flag'),
  };
  if (isTooLarge(resource)) throw new BadRow(`The resource takes more than ${MAX_RESOURCE_BYTES} bytes.`);
  return resource;
}
