import { expect, test } from 'vitest';
import { makeTweetsFile, makeZip, read, toJsonLines, trickle } from './files.ts';

const [ANN, TEAM] = [{ user: 'ann' }, { system: 's' }];
const OWN = { ...ANN, ...TEAM };
const json = (value) => JSON.stringify(value, null, 1);

/** Each fact as `person resource tag-or-verb day`. */
async function tell(content, options) {
  const { facts, rejected } = await read(content, options);
  expect(rejected).toEqual([]);
  return facts.map(([person, , resource, tag, verb, time]) =>
    [person, resource, tag || verb, time ? new Date(time).toISOString().slice(0, 10) : '-'].join(' '),
  );
}

const DAY = '2021-03-04T10:15:00Z';

test.each([
  ['instapaper', 'URL,Title,Selection,Folder,Timestamp,Tags\nu,Owls,,Unread,1614852900,"[""owls""]"'],
  ['raindrop', `id,title,note,excerpt,url,folder,tags,created,cover\n7,Owls,,,u,Birds,owls,${DAY},`],
  ['readwise', `Title,URL,ID,Document tags,Saved date,Location\nOwls,u,7,['owls'],${DAY},new\nAd,v,8,,${DAY},feed`],
  ['diigo', `title,url,tags,description,comments,annotations,created_at\nOwls,u,owls no_tag,,,,${DAY}`],
  [
    'zotero',
    `Key,Item Type,Title,DOI,Url,Date,Date Added,Manual Tags,Automatic Tags\nK,book,Owls,,u,1950,${DAY},owls,x`,
  ],
  ['omnivore', json([{ id: '7', slug: 'o', url: 'u', labels: ['owls'], savedAt: DAY }])],
  [
    'wallabag',
    json([
      {
        id: 7,
        url: 'u',
        is_archived: 0,
        is_public: false,
        user_id: 1,
        content: '',
        tags: [{ label: 'owls' }],
        created_at: DAY,
      },
    ]),
  ],
  [
    'karakeep',
    json({ bookmarks: [{ createdAt: 1614852900, tags: ['owls'], content: { type: 'link', url: 'u' }, note: null }] }),
  ],
  [
    'linkwarden',
    json({ id: 1, collections: [{ ownerId: 1, links: [{ url: 'u', tags: [{ name: 'owls' }], createdAt: DAY }] }] }),
  ],
  [
    'bibtex',
    `% Mine\n@string{j = "Ibis"}\n@book{k,\n title = "O, {W}ls", url = {u},\n keywords = {owls}, added-at = {${DAY}}}`,
  ],
])("reads one person's export from %s", async (system, content) => {
  expect(await tell(content, ANN)).toEqual(['ann u owls 2021-03-04']);
  expect((await read(content, ANN)).systems).toEqual([system]);
  await expect(read(content, TEAM)).rejects.toThrow('--user');
});

test.each([
  [
    'Goodreads',
    'Book Id,Title,My Rating,Bookshelves,Exclusive Shelf\n1,A,0,to-read,to-read\n2,B,2,,read\n3,C,0,"owls, to-read",to-read',
    ANN,
    ['ann 1 add -', 'ann 2 dislike -', 'ann 3 owls -'],
  ],
  [
    'IMDb',
    'Const,Your Rating,Title,URL,Genres\nt1,5,A,u,Drama\nt2,6,B,v,Drama',
    ANN,
    ['ann t1 dislike -', 'ann t2 add -'],
  ],
  ['StoryGraph', 'Title,ISBN/UID,Read Status,Star Rating\nA,1,read,2.5\nB,2,did-not-finish,', ANN, ['ann 1 dislike -']],
  ['Reddit', 'id,permalink,direction\n1,u,up\n2,v,down\n3,w,none', ANN, ['ann u add -', 'ann v dislike -']],
  [
    'Amazon',
    `Website,Order ID,Order Date,ASIN,Order Status\nx,1,${DAY},a,Closed\nx,2,${DAY},b,Cancelled`,
    ANN,
    ['ann a add 2021-03-04'],
  ],
  [
    'GitHub',
    json([
      { starred_at: DAY, repo: { id: 7, html_url: 'u', stargazers_count: 1, topics: ['owls'], private: false } },
      { starred_at: DAY, repo: { id: 8, html_url: 'v', stargazers_count: 1, private: true } },
    ]),
    OWN,
    ['ann u owls 2021-03-04'],
  ],
  [
    'Gorse',
    toJsonLines(
      ...[
        ['star', 0],
        ['dislike', 1],
        ['read', 0],
      ].map(([FeedbackType, Value], i) => ({
        FeedbackType,
        UserId: 'bo',
        ItemId: `${i}`,
        Value,
        Timestamp: '0001-01-01T00:00:00Z',
      })),
    ),
    TEAM,
    ['bo 0 add -', 'bo 1 dislike -'],
  ],
  [
    'Personalize',
    'USER_ID,ITEM_ID,EVENT_TYPE,EVENT_VALUE\nbo,a,RATING,6\nbo,b,RATING,7\nbo,c,purchase,0',
    { ...TEAM, liked: 7 },
    ['bo a dislike -', 'bo b add -', 'bo c add -'],
  ],
  [
    'Shopify',
    'Name,Email,Financial Status,Lineitem name,Lineitem sku,Id,Tags\n#1,bo,paid,A,a,9,vip\n#2,cy,refunded,A,a,8,\n#2,cy,,B,b,,',
    TEAM,
    ['bo a add -'],
  ],
  [
    'Segment',
    toJsonLines({
      type: 'track',
      event: 'Product Viewed',
      userId: 'bo',
      messageId: 'm',
      properties: { product_id: 'a' },
    }),
    TEAM,
    ['bo a add -'],
  ],
  [
    'Book-Crossing',
    '"User-ID";"ISBN";"Book-Rating"\n1;a;0\n1;b;5\n1;c;9',
    TEAM,
    ['1 a add -', '1 b dislike -', '1 c add -'],
  ],
  [
    'a shop',
    'customer,sku,quantity,status\nbo,a,1,paid\nbo,b,1,refunded\nbo,c,-1,paid',
    TEAM,
    ['bo a add -', 'bo c dislike -'],
  ],
  ['HetRec', 'userID\tartistID\ttagID\tday\tmonth\tyear\n1\t2\t3\t4\t3\t2021', TEAM, ['1 2 3 2021-03-04']],
  ['RecBole', 'user_id:token\titem_id:token\tlabel:float\n1\t2\t0\n1\t3\t1', TEAM, ['1 2 dislike -', '1 3 add -']],
  ['MovieLens 100K', '1\t2\t1\t1614852900\n', TEAM, ['1 2 dislike 2021-03-04']],
  ['MovieLens 1M', '1::2::4.5::1614852900\n', TEAM, ['1 2 add 2021-03-04']],
  [
    'MovieLens 10M',
    '1::2::"odd::1614852900\n1::3::1984::1614852900\n',
    TEAM,
    ['1 2 "odd 2021-03-04', '1 3 1984 2021-03-04'],
  ],
])('reads the activity of %s', async (_, content, options, facts) => {
  expect(await tell(content, options)).toEqual(facts);
});

test.each([
  [
    'Handle,Title,Body (HTML),Type,Tags,Published\nowl,Owl,<p>Felt &amp; wool</p>,Toy,"a, b",FALSE\nowl,,,,,',
    { id: 'owl', title: 'Owl', text: 'Felt & wool', tags: ['a', 'b'], labels: ['Toy'], hidden: true },
  ],
  [
    'ID,Type,SKU,Name,Published,Visibility in catalog\n1,variable,o,Owl,1,visible\n2,variation,p,Owl - S,1,visible',
    { id: '1', title: 'Owl', hidden: false },
  ],
  [
    toJsonLines({
      ItemId: 'owl',
      IsHidden: true,
      Categories: ['Toy'],
      Labels: { kind: ['a'], vector: [0.5] },
      Comment: 'Owl',
    }),
    { id: 'owl', title: 'Owl', tags: ['a'], labels: ['Toy'], hidden: true },
  ],
  [
    'item_id:token\tmovie_title:token_seq\ttags:token_seq\n1\tBarn Owl\ta b',
    { id: '1', title: 'Barn Owl', tags: ['a', 'b'] },
  ],
  ['1::Owl: A Life (1999)::Drama|War\n', { id: '1', title: 'Owl: A Life (1999)', labels: ['Drama', 'War'] }],
  [`1|Owl (1999)|01-Jan-1999||u${'|0'.repeat(19)}\n`, { id: '1', title: 'Owl (1999)' }],
  ['id,title,private\n1,Owl,no\n2,Draft,yes', { id: '1', title: 'Owl' }],
])('reads the catalogue %j', async (content, resource) => {
  expect((await read(content, TEAM)).resources).toEqual([{ system: 's', ...resource }]);
});

test('only a type that may be a like is stored as one', async () => {
  const types = [
    'impression',
    'Order Refunded',
    'skipTrack',
    'hide',
    'Product Removed',
    'unhide',
    'purchase',
    'view_report',
  ];
  const table = `user,item,type,event_type\n${types.map((type) => `bo,${type},film,${type}\n`).join('')}`;
  const { facts, skipped, rejected } = await read(table, TEAM);
  expect(facts.map((fact) => `${fact[2]} ${fact[4]}`)).toEqual(['hide dislike', 'purchase add', 'view_report add']);
  expect([skipped.neutral, rejected.length]).toEqual([3, 2]);
});

test.each([
  ['user,item,rating\nbo,a,0\nbo,b,4', '--unrated 0', { unrated: 0 }, ['bo a add -', 'bo b add -']],
  ['user,item,rating\nbo,a,0\nbo,b,4', '--liked 3', { liked: 3 }, ['bo a dislike -', 'bo b add -']],
  ['email,product_id,title\nbo,a,Owl', '--map user=COLUMN', { map: { user: 'email' } }, ['bo a add -']],
  ['order_no,who,sku,description\n1,bo,a,Owl', '--map user=COLUMN', { map: { user: 'who' } }, ['bo a add -']],
  ['1,2\nbo,b', 'user=1,resource=2', { map: { user: '1', resource: '2' } }, ['1 2 add -', 'bo b add -']],
  ['a bo 1\n', 'user=1,resource=2', { map: { user: '2', resource: '1', rating: '3' } }, ['bo a dislike -']],
  [
    'USER_ID,AGE,LIKES\nbo,34,a|b',
    'only describes users',
    { map: { tags: 'LIKES', resource: '' } },
    ['bo  a -', 'bo  b -'],
  ],
])('refuses %j with advice that works', async (table, advice, options, facts) => {
  await expect(read(table, TEAM)).rejects.toThrow(advice);
  expect(await tell(table, { ...TEAM, ...options })).toEqual(facts);
});

test.each([
  ['user,item,Themes\nbo,a,x', {}, '--map "tags=Themes"'],
  ['user,item,critic_score\nbo,a,1', {}, '--map "rating=critic_score"'],
  ['user,item\nbo,a', { liked: 7 }, '--liked is not used'],
  ['user,item,tag_id\nbo,a,1', {}, 'ids from another table'],
  [`id,text\n1,${'x'.repeat(100_001)}`, {}, 'cut at 100000'],
  [toJsonLines({ user: 'bo', item: 'a' }), { map: { tags: 'a.b' } }, 'names for tags'],
  [json({ data: [{ user: 'bo', item: 'a' }], more: [{ user: 'cy', item: 'a' }] }), {}, 'several lists'],
])('says what it leaves unread (%#)', async (content, options, note) => {
  expect(await read(content, { ...TEAM, ...options })).toMatchObject({
    notes: [expect.stringContaining(note)],
    counts: { rows: 1, rejected: 0 },
  });
});

test('a cell with a line that starts like JSON leaves its file a table', async () => {
  expect(await tell('user,item,title\nbo,a,"Code:\n{""a"": 1}"', TEAM)).toEqual(['bo a add -']);
});

test('counts the ignored columns that it does not list', async () => {
  const names = Array.from({ length: 60 }, (_, i) => `c${i}`);
  const [layout] = (await read(`user,item,${names.join()}\nbo,a`, TEAM)).read;
  expect(layout).toMatchObject({ ignored: names.slice(0, 50), moreIgnored: 10 });
});

test('a year is a year, unless the times count from 1', async () => {
  expect(await tell('user,item,date\nbo,a,2021\nbo,b,2021-03', TEAM)).toEqual([
    'bo a add 2021-01-01',
    'bo b add 2021-03-01',
  ]);
  const { facts } = await read('user,item,time\nbo,a,2021\nbo,b,7\nbo,c,40000', TEAM);
  expect(facts.map((fact) => fact[5])).toEqual([2_021_000, 7000, 40_000_000]);
});

test('reads nested keys, pages of a list, and a list under any key', async () => {
  const item = { user: { id: 'bo' }, about: { thing: { code: 'a' } } };
  const options = { ...TEAM, map: { resource: 'about.thing.code' } };
  for (const content of [`${json([item])}\n${json([item])}`, json({ version: 1, saves: [item, item], other: [] })]) {
    expect(await tell(trickle(content, 7), options)).toEqual(['bo a add -', 'bo a add -']);
  }
});

test('keeps a long article, cut and without its markup, under its address', async () => {
  const article = { id: 1, url: 'u', content: `<p>${'owl '.repeat(30_000)}</p>`, tags: ['owls'] };
  const { facts, texts } = await read(json([article]), OWN);
  expect([facts[0][2], texts[0]]).toEqual(['u', 'owl '.repeat(1024)]);
});

test('rejects a row that may be private', async () => {
  const { facts, rejected } = await read('user,item,private\nbo,a,perhaps\nbo,b\nbo,c,\n', TEAM);
  expect([facts.length, rejected.map(([line]) => line)]).toEqual([1, [2, 3]]);
});

test('never reads a private row as the text of one with a stray quote', async () => {
  const table = 'user,item,private,title\nbo,a,0,"Owls\nbo,b,1,secret 12"\n';
  expect(await read(table, TEAM)).toMatchObject({ facts: [], rejected: [[2, expect.stringContaining('quote')]] });
  await expect(read(table.replace('12"', '12" disc'), TEAM)).rejects.toThrow('line 2 opens a quote');
});

test("passes over a zip's other tables with a note, and never reads its messages", async () => {
  const zip = await makeZip({
    'comments.csv': 'Date,Content,Comment\n2021-03-04,u,secret',
    'ratings.csv': 'Date,Name,Year,Letterboxd URI,Rating\n2021-03-04,Owl,1999,u,2',
    'deleted/diary.csv': 'Date,Name,Year,Letterboxd URI\n2021-03-04,secret,1999,v',
    'mail.csv': 'id,from,to,body\n1,ann,bo,secret',
    'empty.csv': '',
  });
  const result = await read(zip, OWN);
  expect(result).toMatchObject({ counts: { rows: 1, dislikes: 1 } });
  expect(result.notes.map((note) => note.split(' is passed over')[0])).toEqual([
    'comments.csv',
    'diary.csv',
    'mail.csv',
    'empty.csv',
  ]);
  await expect(read(await makeZip({ 'a.csv': 'wer,was\n1,2' }), TEAM)).rejects.toThrow(/a.csv is passed over.*--map/);
});

test('skips the tweets that went to a Circle', async () => {
  const zip = await makeZip({
    'data/tweets.js': makeTweetsFile({ full_text: '#secret' }, { full_text: '#owls' }),
    'data/twitter-circle-tweet.js': makeTweetsFile({}).replace('tweets', 'twitter_circle_tweet'),
  });
  expect(await read(zip, ANN)).toMatchObject({ tags: ['owls'], skipped: { private: 1 } });
});
