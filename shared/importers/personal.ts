import * as z from 'zod';
import { extractHashtags } from '../domain/hashtags.ts';
import { LIMITS } from '../contract/limits.ts';
import { stripMarkup } from './markup.ts';
import { badRow } from './record.ts';
import type { Skip } from '../contract/import-report.ts';
import type { Row } from './row.ts';

/** A tweet, photo or bookmark. */
export interface Post {
  resource?: string;
  tags?: string | string[];
  time?: string | number | null;
  /** Its title and description, as far as it has them. */
  texts: (string | null | undefined)[];
}

/** A service's export in JSON. A file is known by the shape of its first items. */
interface ExportFormat {
  format: string;
  system: string;
  shape: z.ZodType;
  read: (item: object, line: number) => Row | Row[];
}

/** The files that hold the posts in a service's archive. */
export const EXPORT_FILE = /^(tweets?(-part\d+)?\.js|outbox\.json|photo_\d+\.json)$/;

export function postToRow(post: Post | Skip, line: number): Row {
  if (typeof post === 'string') return { kind: 'skipped', reason: post, line };
  const { resource, tags, time, texts } = post;
  const text = texts
    .map((part) => part?.trim())
    .filter(Boolean)
    .join('\n');
  const fields = {
    resource,
    tags,
    time: time ?? undefined,
    text: text.replaceAll('\0', '').slice(0, LIMITS.titleLength).toWellFormed(),
  };
  return { kind: 'activity', line, fields };
}

function defineExport<T>(
  format: string,
  system: string,
  shape: z.ZodType<T>,
  toPost: (item: T) => Post | Post[] | Skip,
): ExportFormat {
  const read = (item: object, line: number): Row | Row[] => {
    const { data, error } = shape.safeParse(item);
    if (error) throw badRow(`This is not an item of a ${format}.`);
    const posts = toPost(data);
    return Array.isArray(posts) ? posts.map((post) => postToRow(post, line)) : postToRow(posts, line);
  };
  return { format, system, shape, read };
}

const optionalText = z.string().nullish();

const tweet = z.object({
  id_str: z.string(),
  full_text: z.string(),
  created_at: z.string(),
  entities: z.object({ hashtags: z.array(z.object({ text: z.string() })).optional() }).optional(),
});

/** What the command line sends in place of a tweet that went to a Circle. */
export const WITHHELD_TWEET = { tweet: 'withheld' } as const;
const tweetItem = z.union([z.object({ tweet }), tweet, z.object({ tweet: z.literal(WITHHELD_TWEET.tweet) })]);

const twitter = defineExport('Twitter archive', 'twitter', tweetItem, (item) => {
  const own = 'tweet' in item ? item.tweet : item;
  if (own === WITHHELD_TWEET.tweet) return 'private';
  const { id_str, full_text, created_at, entities } = own;
  // An archive's `retweeted` is always false.
  if (full_text.startsWith('RT @')) return 'reposts';
  const text = stripMarkup(full_text.replaceAll('<', '&lt;'));
  const tags = entities?.hashtags?.map((hashtag) => hashtag.text) ?? extractHashtags(text);
  return { resource: id_str, tags, time: Date.parse(created_at) || created_at, texts: [text] };
});

const photo = z.object({
  id: z.union([z.string(), z.int()]),
  name: optionalText,
  description: optionalText,
  date_imported: z.string(),
  tags: z.array(z.object({ tag: z.string() })).default([]),
  privacy: z.string().default('public'),
});

/** `namespace:predicate=value`, which apps add. */
const MACHINE_TAG = /^[a-z]\w*:[a-z]\w*=/i;

const flickr = defineExport(
  'Flickr export',
  'flickr',
  photo,
  ({ id, name, description, date_imported, tags, privacy }) => {
    if (privacy !== 'public') return 'private';
    const own = tags.map(({ tag }) => tag).filter((tag) => !MACHINE_TAG.test(tag));
    return { resource: String(id), tags: own, time: date_imported, texts: [name, stripMarkup(description ?? '')] };
  },
);

const pin = z.object({
  href: z.string(),
  description: z.string().catch(''),
  extended: z.string().catch(''),
  time: optionalText,
  shared: z.union([z.stringbool(), z.boolean()]),
  tags: z.union([z.array(z.string()), z.string()]).nullish(),
  /** As the API of Delicious, which Pinboard copied, names the tags. */
  tag: optionalText,
});

const pinboard = defineExport('Pinboard export', 'pinboard', pin, ({ href, time, shared, tags, ...item }) => {
  if (!shared) return 'private';
  // On Pinboard a tag that starts with a dot is private.
  const open = [tags ?? item.tag ?? '']
    .flat()
    .join(' ')
    .split(/\s+/)
    .filter((tag) => !tag.startsWith('.'));
  return { resource: href, tags: open, time, texts: [item.description, item.extended] };
});

const bookmark = z.object({
  url: z.string(),
  title: optionalText,
  description: optionalText,
  tags: z.array(z.string()),
  created: z.union([z.string(), z.number()]),
  private: z.union([z.stringbool(), z.coerce.boolean()]).nonoptional(),
  user: z.never().optional(),
});

const delicious = defineExport('Delicious export', 'delicious', bookmark, ({ url, tags, created, ...item }) =>
  item.private ? 'private' : { resource: url, tags, time: created, texts: [item.title, item.description] },
);

const audience = z.union([z.array(z.string()), z.string()]).default([]);
const note = z.object({
  id: z.string(),
  content: optionalText,
  tag: z.array(z.object({ type: z.string(), name: optionalText })).default([]),
});
const status = z.discriminatedUnion('type', [
  z.object({ type: z.literal('Announce') }),
  z.object({ type: z.literal('Create'), published: optionalText, to: audience, object: note }),
]);

const PUBLIC = new Set(['https://www.w3.org/ns/activitystreams#Public', 'as:Public', 'Public']);

const mastodon = defineExport('Mastodon outbox', 'mastodon', status, (item) => {
  if (item.type === 'Announce') return 'reposts';
  // An unlisted post has the public in `cc` alone: its author kept it out of hashtag timelines.
  if (![item.to].flat().some((reader) => PUBLIC.has(reader))) return 'private';
  const { id, content, tag } = item.object;
  const tags = tag.flatMap(({ type, name }) => (type === 'Hashtag' && name ? [name] : []));
  return { resource: id, tags, time: item.published, texts: [stripMarkup(content ?? '')] };
});

const collection = z.object({
  ownerId: z.number(),
  links: z.array(
    z.object({
      url: optionalText,
      name: optionalText,
      description: optionalText,
      createdAt: optionalText,
      tags: z.array(z.object({ name: z.string() })).default([]),
    }),
  ),
});

const linkwarden = defineExport('Linkwarden backup', 'linkwarden', collection, ({ links }) =>
  links.map(({ url, name, description, createdAt, tags }) => ({
    resource: url ?? undefined,
    tags: tags.map((tag) => tag.name),
    time: createdAt,
    texts: [name, description],
  })),
);

export const EXPORTS = [twitter, flickr, pinboard, delicious, mastodon, linkwarden];
