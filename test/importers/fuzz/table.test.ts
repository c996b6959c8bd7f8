import { stringify } from 'csv-stringify/sync';
import * as fc from 'fast-check';
import { entriesWith, fuzzReader, pick } from './fuzz.ts';

const SYNTAX = [
  ...',;\t|"\'\n\r'.split(''),
  '""',
  '","',
  '"\n',
  '::',
  '\\N',
  '="',
  '[',
  '{',
  '<b>',
  '</b>',
  '#',
  '\ufeff',
];

/** The name of the column, and how it marks a private row and a public one. */
const MARKS = [
  ['private', '1', '0'],
  ['Private', 'yes', ''],
  ['is_private', 'TRUE', 'FALSE'],
  ['public', 'false', 'true'],
  ['Visibility', 'private', 'public'],
];

const KINDS = [
  [
    { system: 's' },
    (e) => ({ user: 'ann', resource: e.url, tags: e.tags.join('|'), title: e.title, time: '1614852900' }),
  ],
  [{ system: 's' }, (e) => ({ id: e.url, title: e.title, description: e.text, keywords: e.tags.join(', ') })],
  [
    { user: 'ann', system: 's' },
    (e) => ({ url: e.url, title: e.title, text: e.text, tags: e.tags.join(','), notes: e.text }),
  ],
  [
    { user: 'ann' },
    (e) => ({ title: e.title, url: e.url, time_added: '1614852900', tags: e.tags.join('|'), status: 'unread' }),
  ],
];

const style = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t', '|'),
  record_delimiter: fc.constantFrom('\n', '\r\n', '\r'),
  quoted: fc.boolean(),
  quoted_match: fc.constant(/[\r\n]/),
});

const files = fc
  .tuple(entriesWith(SYNTAX), fc.constantFrom(...KINDS), fc.constantFrom(...MARKS), style, fc.nat(99))
  .map(([entries, [options, shape], [name, closed, open], style, n]) => {
    const names = Object.keys(shape(entries[0]));
    const write = (cells, mark) =>
      stringify([cells.toSpliced(n % (names.length + 1), 0, mark)], style).slice(0, -style.record_delimiter.length);
    const end = { text: style.record_delimiter };
    const rows = entries.flatMap((entry) => [
      { text: write(Object.values(shape(entry)), entry.isPrivate ? closed : open), entry },
      end,
    ]);
    return {
      options,
      parts: [{ text: pick(['', '\ufeff', 'My bookmarks\n\n'], n) + write(names, name) }, end, ...rows],
    };
  });

// A file that stops just where a mark would start has a blank there, which is public.
fuzzReader('table', files, SYNTAX, (text) => !/[,;\t|]$/.test(text));
