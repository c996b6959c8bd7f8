import * as fc from 'fast-check';
import { entriesWith, fuzzReader, pick } from './fuzz.ts';

const SYNTAX = [
  ...'{}[]",:\\\n\r\0'.split(''),
  '},{',
  '"private":false',
  '{"url":"@"}',
  '"items":[{',
  'null',
  '1e999',
  '<script>',
  '\ud83d',
];
const TIME = '2021-03-04T10:15:00Z';
const PUBLIC = 'https://www.w3.org/ns/activitystreams#Public';
const OWN = { user: 'ann', system: 's' };

const markOf = ({ isPrivate, style }) =>
  pick(
    [
      { private: isPrivate },
      { is_private: Number(isPrivate) },
      { isPublic: !isPrivate },
      { visibility: isPrivate ? 'private' : 'public' },
      { meta: { private: isPrivate } },
    ],
    style,
  );

const SHAPES = [
  [
    OWN,
    (e) => ({
      href: e.url,
      description: e.title,
      extended: e.text,
      time: TIME,
      shared: e.isPrivate ? 'no' : 'yes',
      tags: e.tags.join(' '),
    }),
  ],
  [
    OWN,
    (e) => ({
      url: e.url,
      title: e.title,
      description: e.text,
      tags: e.tags,
      created: '1614852900',
      private: e.isPrivate ? '1' : '0',
    }),
  ],
  [
    OWN,
    (e) => ({
      id: e.url,
      name: e.title,
      description: e.text,
      date_imported: TIME,
      tags: e.tags.map((tag) => ({ tag })),
      privacy: e.isPrivate ? 'friend & family' : 'public',
    }),
  ],
  [
    OWN,
    (e) => ({
      type: 'Create',
      published: TIME,
      to: [e.isPrivate ? e.url : PUBLIC],
      object: { id: e.url, content: e.text, tag: e.tags.map((name) => ({ type: 'Hashtag', name })) },
    }),
  ],
  [OWN, (e) => ({ id: 7, url: e.url, title: e.title, description: e.text, tag_names: e.tags, shared: !e.isPrivate })],
  [
    OWN,
    (e) => ({ ...markOf(e), url: e.url, title: e.title, content: e.text, labels: e.tags, counts: { [e.tags[0]]: 1 } }),
  ],
  [{ system: 's' }, (e) => ({ user: 'ann', resource: e.url, tags: e.tags, text: e.text, ...markOf(e) })],
  [{ system: 's' }, (e) => ({ id: e.url, title: e.title, text: e.text, tags: e.tags, ...markOf(e) })],
];

/** What stands before, between and after the items, and their indentation. */
const CONTAINERS = [
  ['', '\n', '\n', 0],
  ['', '\r\n', '', 0],
  ['', '\n', '', 2],
  ['[', ',', ']', 0],
  ['[\n', ',\n', '\n]\n', 2],
  ['[', '][', ']', 0],
  ['{"count":1,"bookmarks":[', ',', '],"lists":[{"name":"x"}]}', 0],
  ['{\n"@context":["x",{"y":1}],\n"orderedItems":[\n', ',\n', '\n]\n}', 1],
];

const files = fc
  .tuple(
    entriesWith(SYNTAX.slice(0, -1).filter((text) => text !== '\0')),
    fc.constantFrom(...SHAPES),
    fc.constantFrom(...CONTAINERS),
  )
  .map(([entries, [options, shape], [before, between, after, indent]]) => ({
    options,
    parts: [
      ...entries.flatMap((entry, i) => [
        { text: i ? between : before },
        { text: JSON.stringify(shape(entry), null, indent), entry },
      ]),
      { text: after },
    ],
  }));

fuzzReader('JSON', files, SYNTAX);
