import { Parser } from 'htmlparser2';
import { type BookmarkEntry, hasPrivateMark, readEntries } from './bookmark-entries.ts';
import { stripMarkup } from './markup.ts';
import { postToRow } from './personal.ts';
import { type DataFile, rejection, type Row } from './row.ts';
import type { TextSource } from './text.ts';

/** Undefined unless the text is a Netscape bookmark file, which browsers and most services write, or Pocket's HTML. */
export async function openBookmarks(text: TextSource): Promise<DataFile | undefined> {
  const { head } = text;
  if (!/^\s*</.test(head)) return undefined;
  const isNetscape = /<!DOCTYPE NETSCAPE-Bookmark/i.test(head);
  const isPocket = !isNetscape && /<title>Pocket Export|<a [^<>]*time_added=/i.test(head);
  if (!isNetscape && !isPocket && !/<dt>\s*<a\s/i.test(head)) return undefined;
  const entries = (): AsyncIterable<BookmarkEntry[]> => readEntries(text, isPocket ? 'li' : 'dt');

  const isSpaced = !isPocket && (await hasSpacedTags(entries()));
  // linkding and Diigo write marks of their own among the tags, and on Pinboard a tag that starts with a dot is private.
  const leftOut = /<title>Pinboard/i.test(head) ? /^\./ : /^(linkding:|no_tag$)/;
  const splitTags = (tags = ''): string[] =>
    tags.split(isSpaced ? /\s+/ : ',').filter((tag) => !leftOut.test(tag.trim()));
  return {
    layout: { format: isPocket ? 'Pocket export' : 'bookmark file' },
    system: isPocket ? 'pocket' : 'bookmarks',
    notes: isSpaced ? ['No bookmark has a comma in its tags, so they are split at spaces.'] : [],
    async *rows() {
      for await (const some of entries()) yield some.flatMap((entry) => toRow(entry, splitTags) ?? []);
    },
  };
}

/** Whether the file separates tags with spaces, as early Delicious and Shaarli did, and never with commas. */
async function hasSpacedTags(entries: AsyncIterable<BookmarkEntry[]>): Promise<boolean> {
  let isSpaced = false;
  for await (const some of entries) {
    for (const { html } of some) {
      if (!/tags\s*=/i.test(html)) continue;
      const { tags = '', last_modified, private: flag } = parseLink(html)?.attributes ?? {};
      // Firefox and Raindrop, whose tags may hold spaces, say when a bookmark was changed but not whether it is private.
      if (tags.includes(',') || (last_modified && !flag)) return false;
      isSpaced ||= /\S\s+\S/.test(tags);
    }
  }
  return isSpaced;
}

interface Link {
  attributes: Record<string, string | undefined>;
  /** Where its start tag ends. */
  end: number;
}

function parseLink(html: string): Link | undefined {
  let link: Link | undefined;
  const parser = new Parser({
    onopentag(name, attributes) {
      if (name !== 'a') return;
      link = { attributes, end: parser.endIndex + 1 };
      parser.pause();
    },
  });
  parser.write(html);
  return link;
}

/** A folder's or a section's heading, which ends the text of the bookmark before it. */
const HEADING = /<dt>\s*<h3|<\/(?:dl|ul)>\s*(?:<p>\s*)?<h[1-3]/i;
/** Where a file stops short, this may be the start of a private bookmark. */
const UNFINISHED_LINK = /<a\s[^<>]*$/i;

function toRow({ line, html }: BookmarkEntry, splitTags: (tags?: string) => string[]): Row | undefined {
  const link = parseLink(html);
  const body = html.slice(link?.end).split(HEADING, 1)[0].replace(UNFINISHED_LINK, '');
  const [title, ...descriptions] = body.split(/<dd\b[^<>]*>/i);
  if (hasPrivateMark(html.slice(0, link?.end)) || hasPrivateMark(title)) return postToRow('private', line);
  if (!link) return rejection(line, 'The link is cut short, or opens a quote that is never closed.');
  const { href, tags, add_date, time_added, description = '' } = link.attributes;
  // Firefox lists its saved searches among the bookmarks, and bookmarklets are programs.
  if (!href || /^(place|javascript|data):/i.test(href)) return undefined;
  // A private bookmark whose link is damaged would pass for more of this description.
  const described = descriptions.some(hasPrivateMark) ? '' : descriptions.join('\n').split('[linkding-notes]', 1)[0];
  const name = stripMarkup(title.slice(0, title.search(/<\/a>(?![^<]*<\/a>)|$/i))).trim();
  // Pocket gives the address as the title of a page that has none.
  const texts = [name === href ? '' : name, stripMarkup(described), description];
  return postToRow({ resource: href, tags: splitTags(tags), time: add_date ?? time_added, texts }, line);
}
