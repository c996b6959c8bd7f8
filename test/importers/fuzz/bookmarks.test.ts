import * as fc from 'fast-check';
import { entriesWith, fuzzReader, pick } from './fuzz.ts';

const MARKUP = [
  ...['script', 'style', 'title', 'textarea', 'svg', 'dl', 'dd', 'dt', 'h3', 'ul', 'li', 'p'].flatMap((name) => [
    `<${name}>`,
    `</${name}>`,
  ]),
  '<!--',
  '-->',
  '<![CDATA[',
  '<',
  '>',
  '"',
  "'",
  '&',
  '&#',
  '&lt;',
  '\n',
  '\r',
  '\0',
  '</a>',
  '<a ',
  '<img alt="',
  '<a href="https://x.test/@">@</a>',
  '<li><a href="https://x.test/@">@</a>',
  '<dl><dt><a href="https://x.test/@">@</a><dd>@</dl>',
  '[linkding-notes]',
];
const PRIVATE = ['PRIVATE="1"', "PRIVATE='1'", 'PRIVATE=1', 'private="true"', 'PRIVATE = "yes"', 'SHARED="no"'];
const FOLDERS = ['', '', '', '<HR>', '<DT><H3>Folder</H3>\n<DD>About\n<DL><p>\n', '</DL><p>\n'];

/** A line that starts with a plain `<DT><A>` is a bookmark, as Safari writes one, except in a private description. */
const inline = (text: string): string => text.replaceAll(/[\r\n]\s*(?=<dt>\s*<a\s)/g, '');

function write({ isPrivate, style, url, tags, ...entry }): string {
  const [title, text] = [inline(entry.title), isPrivate ? entry.text : inline(entry.text)];
  const mark = isPrivate ? pick(PRIVATE, style) : pick(['PRIVATE="0"', ''], style);
  const attributes = [`HREF="${url}"`, 'ADD_DATE="1614852900"', `TAGS="${tags.join(pick([',', ' '], style >> 1))}"`];
  const link = attributes.toSpliced((style >> 2) % 4, 0, mark).join(pick([' ', '\n '], style >> 4));
  return `<DT><A ${link}>${title}</A>${pick(['', `\n<DD>${text}`, `<DD>${text}`], style >> 5)}`;
}

const files = fc
  .tuple(entriesWith(MARKUP), fc.constantFrom('\n', '\r\n', '\n\r', ''), fc.boolean())
  .map(([entries, end, isLower]) => {
    const parts = [
      { text: '<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<TITLE>Bookmarks</TITLE>\n<DL><p>\n' },
      ...entries.flatMap((entry) => [{ text: write(entry), entry }, { text: end + pick(FOLDERS, entry.style) }]),
      { text: '</DL><p>' },
    ];
    return {
      parts: parts.map((part) => (isLower ? { ...part, text: part.text.toLowerCase() } : part)),
      options: { user: 'ann' },
    };
  });

fuzzReader('bookmark', files, MARKUP);
