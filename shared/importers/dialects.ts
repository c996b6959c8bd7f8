import type { ReadOptions } from '../contract/import-options.ts';
import type { Field, Fields } from './columns.ts';
import { parseList } from './lists.ts';

// What is particular to one service's tables or JSON objects. Column names are as `normaliseName` gives them, and `a|b`
// is the first of the two that a file has.

/** What becomes of a row: it is skipped for a reason, it adds nothing to the row before, or it is read. */
export type Verdict = 'private' | 'neutral' | 'continuation' | undefined;

export interface Dialect {
  format: string;
  /** A file is in this dialect when it has all of these columns. */
  signature: string;
  /** For one person's export: the system that it comes from. */
  system?: string;
  /** As `--map` would give them, so a blank name is no column. Fields without a match are found as in any table. */
  map?: Partial<Record<Field, string>>;
  scale?: Pick<ReadOptions, 'liked' | 'unrated'>;
  /** The columns whose text `adjust` is given. */
  cells?: string;
  /** Changes a row's fields in place. `seen` is its memory of the file's earlier rows. */
  adjust?: (fields: Fields, cells: string[], seen: Set<string>) => Verdict | void;
  /** Why no such file can be imported. */
  refusal?: string;
}

const listStrings = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : value instanceof Object ? Object.values(value).flatMap(listStrings) : [];

const DIALECTS: Dialect[] = [
  { format: 'Pocket export', signature: 'url timeadded status', system: 'pocket' },
  { format: 'Instapaper export', signature: 'url title selection folder', system: 'instapaper' },
  { format: 'Raindrop export', signature: 'url note excerpt cover', system: 'raindrop', map: { text: 'excerpt' } },
  {
    format: 'Readwise Reader export',
    signature: 'url documenttags saveddate',
    system: 'readwise',
    cells: 'location',
    // The feed holds what the person subscribes to, and has not chosen.
    adjust: (_, [location]) => (location === 'feed' ? 'neutral' : undefined),
  },
  {
    format: 'Diigo export',
    signature: 'url tags comments annotations',
    system: 'diigo',
    adjust(fields) {
      if (typeof fields.tags !== 'string') return;
      fields.tags = fields.tags.match(/(?<=")[^",]+(?="(?: |$))|[^\s",]+/g)?.filter((tag) => tag !== 'no_tag');
    },
  },
  { format: 'Omnivore export', signature: 'url slug savedat', system: 'omnivore' },
  {
    format: 'wallabag export',
    signature: 'url isread|isarchived content',
    system: 'wallabag',
    // Its user is the account on that server, and an entry is public only while it has a link for sharing.
    map: { user: '', public: '' },
  },
  { format: 'Karakeep export', signature: 'createdat contenttype tags note', system: 'karakeep', map: { user: '' } },
  {
    format: 'Zotero export',
    signature: 'key itemtype manualtags',
    system: 'zotero',
    map: { resource: 'key', text: 'abstractnote', time: 'dateadded' },
    cells: 'key doi url',
    adjust(fields, [key, doi, url]) {
      if (fields.resource === key) fields.resource = doi ? `https://doi.org/${doi}` : url || key;
    },
  },
  {
    format: 'Goodreads export',
    signature: 'bookid myrating',
    system: 'goodreads',
    scale: { unrated: 0 },
    cells: 'exclusiveshelf',
    adjust(fields, [status]) {
      // The shelves include the one that says whether the book has been read.
      fields.tags = parseList(fields.tags, 'tag')?.filter((shelf) => shelf !== status);
      return /^(did-not-finish|dnf)$/.test(status) && !Number(fields.rating) ? 'neutral' : undefined;
    },
  },
  {
    format: 'StoryGraph export',
    signature: 'isbnuid readstatus',
    system: 'storygraph',
    map: { resource: 'isbnuid' },
    cells: 'readstatus',
    adjust: ({ rating }, [status]) => (status === 'did-not-finish' && !rating ? 'neutral' : undefined),
  },
  { format: 'Letterboxd export', signature: 'date name letterboxduri', system: 'letterboxd' },
  {
    format: 'IMDb export',
    signature: 'const yourrating',
    system: 'imdb',
    map: { resource: 'const' },
    scale: { liked: 6 },
  },
  {
    format: 'Reddit export',
    signature: 'id permalink direction',
    system: 'reddit',
    cells: 'direction',
    adjust(fields, [direction]) {
      fields.value = direction === 'up';
      return direction === 'none' ? 'neutral' : undefined;
    },
  },
  {
    format: 'Amazon order history',
    signature: 'website orderid asin',
    system: 'amazon',
    cells: 'orderstatus',
    adjust: (_, [status]) => (/cancel/i.test(status) ? 'neutral' : undefined),
  },
  {
    format: 'GitHub repositories',
    signature: 'stargazerscount|repostargazerscount',
    // `created_at` is the repository's age, and says nothing of when it was starred.
    map: {
      url: 'htmlurl|repohtmlurl',
      title: 'fullname|name|repofullname',
      text: 'description|repodescription',
      tags: 'topics|repotopics',
      time: 'starredat|',
    },
  },
  {
    format: 'Shopify orders',
    signature: 'name email lineitemname',
    map: { user: 'email', resource: 'lineitemsku|lineitemname', title: 'lineitemname', tags: '' },
    cells: 'name financialstatus cancelledat',
    adjust(_, [order, status, cancelled], undone) {
      // Only the first row of an order has its status.
      if (cancelled || /^(refunded|voided)$/.test(status)) undone.add(order);
      return undone.has(order) ? 'neutral' : undefined;
    },
  },
  {
    format: 'Shopify products',
    signature: 'handle|urlhandle title bodyhtml|vendor',
    map: { resource: 'id|handle|urlhandle', text: 'bodyhtml|description', labels: 'type|producttype' },
    cells: 'published|publishedononlinestore status',
    adjust(fields, [published, status]) {
      if (published || status) fields.hidden = /false/i.test(published) || /draft|archived|unlisted/i.test(status);
      // A product's other variants and images have rows without a title.
      return fields.title ? undefined : 'continuation';
    },
  },
  {
    format: 'WooCommerce products',
    signature: 'id sku published visibilityincatalog',
    map: { resource: 'id' },
    cells: 'type published visibilityincatalog',
    adjust(fields, [type, published, visibility]) {
      fields.hidden = published !== '1' || visibility === 'hidden';
      return type.startsWith('variation') ? 'continuation' : undefined;
    },
  },
  {
    format: 'Gorse feedback',
    signature: 'feedbacktype userid itemid',
    map: { labels: '' },
    adjust(fields) {
      // A value that was never set is written as 0, and "read" is what Gorse calls an impression.
      if (Number(fields.value) === 0) fields.value = undefined;
      return fields.type === 'read' ? 'neutral' : undefined;
    },
  },
  {
    format: 'Gorse items',
    signature: 'itemid ishidden labels',
    map: { user: '', tags: 'labels', labels: 'categories', title: 'comment', added: 'timestamp' },
    adjust(fields) {
      // Labels are any JSON, and may include embeddings.
      if (fields.tags instanceof Object) fields.tags = listStrings(fields.tags);
    },
  },
  {
    format: 'Segment events',
    signature: 'type event messageid|anonymousid',
    map: { resource: 'propertiesproductid|propertiessku', title: 'propertiesname', rating: 'propertiesrating' },
  },
  { format: 'Book-Crossing ratings', signature: 'userid isbn bookrating', scale: { liked: 6, unrated: 0 } },
  { format: 'Goodreads interactions', signature: 'userid bookid isread rating', scale: { unrated: 0 } },
  {
    format: 'list of tags',
    signature: 'tagid tagvalue',
    refusal: 'This table only gives the names of tags. Join it to the table of assignments, and import that.',
  },
  {
    format: 'messages',
    signature: 'from|sender to|recipient subject|body|content|message',
    refusal: 'This file holds messages, which are never imported.',
  },
];

/** The files without a header that are known by the look of their rows, with the header that each would have. */
export const HEADERLESS = [
  { format: 'MovieLens ratings', row: /^\d+::\d+::[\d.]{1,4}::\d{9,10}$/, header: 'user::resource::rating::time' },
  { format: 'MovieLens tags', row: /^\d+::\d+::.+::\d{9,10}$/, header: 'user::resource::tag::time' },
  { format: 'MovieLens movies', row: /^\d+::.+\(\d{4}\) ?::[^:]*$/, header: 'resource::title::labels' },
  { format: 'MovieLens ratings', row: /^\d+\t\d+\t[1-5]\t\d{9,10}$/, header: 'user\tresource\trating\ttime' },
  { format: 'MovieLens movies', row: /^\d+\|.+(\|[01]){19}$/, header: `resource|title${'|'.repeat(22)}` },
];

/** The first of the alternatives that is among these normalised names. */
export function pickName(alternatives: string, plain: readonly string[]): string | undefined {
  return alternatives.split('|').find((name) => plain.includes(name));
}

const SIGNATURES = DIALECTS.map(({ signature }) => signature.split(' ').map((names) => names.split('|')));

export function findDialect(plain: readonly string[]): Dialect | undefined {
  return DIALECTS.find((_, i) => SIGNATURES[i].every((names) => names.some((name) => plain.includes(name))));
}
