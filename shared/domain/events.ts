import { compareText } from '../core/compare.ts';
import { LIMITS } from '../contract/limits.ts';
import { Problem } from '../core/problem.ts';
import { type Activity, parseIdentity, type Person } from './activity.ts';
import { extractHashtags } from './hashtags.ts';
import { normaliseTags } from '../core/tag.ts';
import { makePostId } from './posts.ts';

/** What somebody did, as apps post it and as exports hold it. `Time` is milliseconds since 1970 once it is parsed. */
export interface Event<Time = number> {
  type: 'tag' | 'untag' | 'post' | 'interact';
  system: string;
  user?: string;
  account?: string;
  /** In an export: the account of `user` that the event came from. */
  linkedAccount?: string;
  resource?: string;
  tags?: string[];
  text?: string;
  value?: number;
  time?: Time;
}

/** The facts that an event states. One without a time gets `defaultTime`. Throws a Problem when it states none. */
export function toFacts(event: Event, defaultTime: number): Activity[] {
  const { type, system, text, value, time = defaultTime } = event;
  const tags = collectTags(event);
  const resource = event.resource ?? (type === 'post' && text ? makePostId(text) : '');
  if (type === 'post' && !text && !tags.length) throw invalidField('text', 'A post needs a text');
  if (type === 'interact' && !resource) throw invalidField('resource', 'An interaction needs a resource');
  if (type.endsWith('tag') && !tags.length)
    throw invalidField('tags', `To ${type}, give at least one tag that is not blank`);

  if (type === 'untag') return tags.map((tag) => ({ system, resource, tag, verb: 'remove', time }));
  const facts = tags.map((tag): Activity => ({ system, resource, tag, verb: 'add', time, text }));
  if (resource && (type === 'interact' || value !== undefined || !tags.length)) {
    facts.push({ system, resource, tag: '', verb: (value ?? 1) > 0 ? 'add' : 'dislike', time, text });
  }
  return facts;
}

function collectTags({ type, tags = [], text = '' }: Event): string[] {
  const given = normaliseTags(tags);
  if (given.some((tag) => tag.length > LIMITS.tagLength)) {
    throw invalidField('tags', `A tag can have at most ${LIMITS.tagLength} characters once normalised`);
  }
  const found = type === 'post' ? extractHashtags(text).filter((tag) => tag.length <= LIMITS.tagLength) : [];
  const all = [...new Set([...given, ...found])];
  if (all.length > LIMITS.tagsPerItem) throw invalidField('text', `A post can have at most ${LIMITS.tagsPerItem} tags`);
  return all;
}

function invalidField(field: string, message: string): Problem {
  return new Problem(400, `${field}: ${message}`, { field });
}

/** The events that state a person's facts. An event's place among them follows from its own facts alone. */
export function toEvents({ id, activity }: Person): Event<string>[] {
  const identity = parseIdentity(id);
  const groups: Activity[][] = [];
  for (const fact of activity.toSorted((a, b) => byEvent(a, b) || compareText(a.tag, b.tag))) {
    const last = groups.at(-1);
    if (last && last.length < LIMITS.tagsPerItem && !byEvent(last[0], fact)) last.push(fact);
    else groups.push([fact]);
  }
  return groups.map((facts) => {
    const [{ system, resource, tag, verb, time, text, account }] = facts;
    const linkedAccount =
      account && account !== id ? (parseIdentity(account) as { account: string }).account : undefined;
    const where = { system, ...identity, linkedAccount, resource: resource || undefined };
    const rest = { text, time: time ? new Date(time).toISOString() : undefined };
    if (!tag) return { type: 'interact', ...where, value: verb === 'dislike' ? 0 : undefined, ...rest };
    return { type: verb === 'remove' ? 'untag' : 'tag', ...where, tags: facts.map((fact) => fact.tag), ...rest };
  });
}

function byEvent(a: Activity, b: Activity): number {
  return (
    compareText(a.system, b.system) ||
    compareText(a.resource, b.resource) ||
    Number(a.tag !== '') - Number(b.tag !== '') ||
    a.time - b.time ||
    compareText(a.verb, b.verb) ||
    compareText(a.account ?? '', b.account ?? '') ||
    compareText(a.text ?? '', b.text ?? '')
  );
}
