import { expect, test } from 'vitest';
import { read, trickle } from './files.ts';

const ANN = { user: 'ann' };
const file = (...lines: string[]) => `<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><p>\n${lines.join('\n')}\n</DL><p>\n`;
const link = (name: string, attributes: string, title = name) =>
  `<DT><A HREF="https://x.test/${name}" ADD_DATE="1614852900" ${attributes}>${title}</A>`;
const SECRET = link('secret', 'PRIVATE="1" TAGS="secret"');
const OWLS = link('owls', 'PRIVATE="0" TAGS="birds,night"');

test.each(['<script>', '<style>', '<title>', '<textarea>', '<xmp>', '<!--', '<![CDATA[', '<img alt="', '<?php', '<a '])(
  'an unclosed %s in a title or description reaches no other bookmark',
  async (markup) => {
    for (const first of [link('web', 'TAGS="web"', `On ${markup} tags`), `${link('web', 'TAGS="web"')}<DD>${markup}`]) {
      const result = await read(trickle(file(first, SECRET, OWLS), 5), ANN);
      expect(result).toMatchObject({ tags: ['web', 'birds', 'night'], skipped: { private: 1 }, rejected: [] });
      expect(JSON.stringify(result)).not.toContain('secret');
    }
  },
);

test.each([
  'See <a href="https://x.test/secret2">secret</a>, and secret',
  '<a href="https://x.test/secret2">with tags=secret</a>',
  '<ul>\n<li><a href="https://x.test/secret2">secret</a></ul>',
  '<dl>\n<dt><a href="https://x.test/secret2">secret</a><dd>secret</dl>',
  '\n<dt><h3>secret</h3>\n<dt><a href="https://x.test/secret2">secret</a>',
])('a link in a private description is no bookmark (%#)', async (description) => {
  const result = await read(file(SECRET, `<DD>${description}`, OWLS), ANN);
  expect(result.counts).toMatchObject({ rows: 2, assignments: 2, skipped: 1 });
  expect(JSON.stringify(result)).not.toContain('secret');
});

test.each([
  'TAGS="12" secret" PRIVATE="1"',
  'TAGS="a">secret" PRIVATE="1"',
  'TAGS="secret PRIVATE="1"',
  'private=true',
  'SHARED="no"',
])('a bookmark with %s is private', async (attributes) => {
  expect(await read(file(link('secret', attributes), OWLS), ANN)).toMatchObject({
    texts: ['owls'],
    skipped: { private: 1 },
  });
});

test("keeps a description's words, without its markup, its folder or linkding's notes", async () => {
  const { texts, tags } = await read(
    file(
      link('a', 'TAGS="x,linkding:bookmarks.archived"', 'The <b>barn</b> owl'),
      '<DD>Hunts <a href="https://x.test/b">mice</a> &amp; voles[linkding-notes]Ask Bo[/linkding-notes]',
      '<DT><H3>Folder</H3><DD>About the folder<DL><p>',
      '<DT><A HREF="https://x.test/c">Plain</A></DL>',
    ),
    ANN,
  );
  expect([texts, tags]).toEqual([['The barn owl\nHunts mice & voles', 'Plain'], ['x']]);
});

test.each([
  [
    ['TAGS="barn owl"', 'TAGS="mice"'],
    ['barn', 'owl', 'mice'],
  ],
  [
    ['TAGS="barn owl"', 'TAGS="mice,voles"'],
    ['barn owl', 'mice', 'voles'],
  ],
  [['LAST_MODIFIED="1614852900" TAGS="barn owl"'], ['barn owl']],
])('splits the tags of %j', async (attributes, tags) => {
  expect((await read(file(...attributes.map((own, i) => link(`${i}`, own))), ANN)).tags).toEqual(tags);
});

test("leaves out Pinboard's private tags, and reads Chrome's times", async () => {
  const html = '<TITLE>Pinboard Bookmarks</TITLE><DT><A HREF="a" ADD_DATE="13259326500000000" TAGS="x,.secret">A</A>';
  expect((await read(html, ANN)).facts).toEqual([['ann', 'bookmarks', 'a', 'x', 'add', Date.UTC(2021, 2, 4, 10, 15)]]);
});
