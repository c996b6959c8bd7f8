import { expect, test } from 'vitest';
import { toJsonLines, read, trickle, makeTweetsFile, makeZip } from './files.ts';

const ANN = { user: 'ann' };
const MARCH = Date.UTC(2021, 2, 4, 10, 15);
const PUBLIC = 'https://www.w3.org/ns/activitystreams#Public';
const json = (value) => JSON.stringify(value, null, 1);

const TWEETS = makeTweetsFile(
  { full_text: 'Rye &amp; spelt #Bread', entities: { hashtags: [{ text: 'Bread' }] } },
  { full_text: 'RT @bo: #secret', entities: { hashtags: [{ text: 'secret' }] } },
);
const photo = (privacy) =>
  json({
    id: '1',
    name: 'Rye & spelt',
    date_imported: '2021-03-04 10:15:00',
    privacy,
    tags: [{ tag: 'Bread' }, { tag: 'geo:lat=1' }],
  });
const toot = (to, cc, name) => ({
  type: 'Create',
  published: '2021-03-04T10:15:00Z',
  to,
  cc,
  object: {
    id: '1',
    content: '<p>Rye &amp; spelt</p>',
    tag: [
      { type: 'Hashtag', name },
      { type: 'Mention', name: '@bo' },
    ],
  },
});
const OUTBOX = JSON.stringify({
  '@context': ['https://www.w3.org/ns/activitystreams', { toot: 'x' }],
  orderedItems: [
    { type: 'Announce', object: 'x' },
    toot([PUBLIC], [], '#Bread'),
    toot(['bo'], [], '#secret'),
    toot([], [PUBLIC], '#secret'),
  ],
});
const pin = {
  href: '1',
  description: 'Rye & spelt',
  extended: '',
  time: '2021-03-04T10:15:00Z',
  shared: 'yes',
  tags: 'Bread .secret',
};
const saved = { url: '1', title: 'Rye & spelt', tags: ['Bread', ''], created: '1614852900', private: '0' };
const NETSCAPE = `<!DOCTYPE NETSCAPE-Bookmark-file-1>
<DL><p><DT><A HREF="place:sort=8">Recent</A>
<DT><A HREF="1" ADD_DATE="1614852900000000" TAGS="Bread">Rye &amp; spelt</A>
<DT><H3>secret</H3><DD>secret<DL><p><dt><a href="2" private="1" tags="secret">secret</a><dd>secret</DL></DL>`;
const POCKET =
  '<html><title>Pocket Export</title><ul><li><a href="1" time_added="1614852900" tags="Bread">Rye &amp; spelt</a></li></ul>';

test.each([
  ['twitter', TWEETS, { reposts: 1 }],
  ['flickr', photo('public'), {}],
  ['mastodon', OUTBOX, { reposts: 1, private: 2 }],
  ['pinboard', json([pin, { ...pin, shared: 'no' }]), { private: 1 }],
  ['delicious', json([saved, { ...saved, private: '1' }]), { private: 1 }],
  ['bookmarks', NETSCAPE, { private: 1 }],
  ['pocket', POCKET, {}],
  ['pocket', 'title,url,time_added,tags,status\nRye & spelt,1,1614852900,Bread|bread,unread\n', {}],
])("takes what is public and the person's own from %s (%#)", async (system, content, skipped) => {
  const result = await read(trickle(content, 7), ANN);
  expect(result.facts).toEqual([['ann', system, '1', 'bread', 'add', MARCH]]);
  expect(result.texts[0]).toMatch(/^Rye & spelt( #Bread)?$/);
  expect(result.skipped).toEqual({ private: 0, reposts: 0, erased: 0, ...skipped });
  await expect(read(content)).rejects.toThrow('--user');
});

test('reads the exports in a zip, and none of its messages, settings or media', async () => {
  const zip = await makeZip({
    'Your archive.html': '<html><a href="x">secret</a></html>',
    'data/direct-messages.js': 'window.YTD.direct_messages.part0 = [{"text":"#secret"}]',
    'data/deleted-tweets.js': TWEETS.replace('tweets', 'deleted_tweets'),
    'data/tweets.js': TWEETS,
    '__MACOSX/data/._tweets.js': Buffer.from([0, 5, 255]),
    'data/media/1.jpg': Buffer.from([255, 216]),
    'likes.json': json({ orderedItems: ['https://x.test/1'] }),
    'contacts.json': json([{ name: 'bo', url: 'x', tags: ['secret'] }]),
    'photo_1.json': photo('public'),
    'photo_2.json': photo('friend & family'),
  });
  const { facts, counts } = await read(zip, ANN);
  expect(facts.map(([, system, , tag]) => `${system} ${tag}`)).toEqual(['twitter bread', 'flickr bread']);
  expect(counts).toMatchObject({ skipped: 2, rejected: 0 });
});

test('knows an export whose first item is damaged, and so keeps what is private out', async () => {
  const { counts } = await read(json([{ href: '0' }, { ...pin, shared: 'no' }]), { ...ANN, system: 's' });
  expect(counts).toMatchObject({ rejected: 1, skipped: 1, assignments: 0, interactions: 0 });
});

test('names the file of a zip that is at fault', async () => {
  await expect(read(await makeZip({ 'data/tweets.js': TWEETS.slice(0, -9) }), ANN)).rejects.toThrow(
    /^tweets.js: .*cut short/,
  );
  await expect(read(await makeZip({ 'a.jpg': 'x' }), ANN)).rejects.toThrow('holds no table');
});

test("a person's own upload reaches no other user, system or catalogue", async () => {
  const rows = toJsonLines(
    { type: 'resource', id: 'r1', title: 'Mine now', hidden: true },
    { user: 'bo', resource: 'r2' },
    { account: 'ann', resource: 'r3' },
    { system: 'shop', resource: 'r4' },
    { user: 'ann', account: 'bo' },
    { from: 'bo', into: 'ann' },
    { type: 'system', name: 'notes', private: false },
  );
  const { facts, counts } = await read(rows, { ...ANN, system: 'notes' });
  expect(facts).toEqual([['ann', 'notes', 'r1', '', 'add', 0]]);
  expect(counts).toMatchObject({ rejected: 6, resources: 0, links: 0 });
  await expect(read(rows, ANN)).rejects.toThrow('--system');
});
