import { expect, test } from 'vitest';
import { read, toJsonLines } from './files.ts';

const TEAM = { system: 's' };

/** What becomes of each row of `ann`, whose columns after the resource are these. */
async function judge(columns: string, rows: string[], map?) {
  const table = [`user,item,${columns}`, ...rows.map((row, i) => `ann,${i},${row}`)].join('\n');
  const { records } = await read(table, { ...TEAM, map });
  return records.filter(({ line }) => line).map((row) => row.facts?.at(-1).verb ?? row.reason ?? row.kind);
}

test.each([
  ['disliked', ['true', 'false', ''], 'dislike add add'],
  ['rating,is_hate', ['5,1', '5,0'], 'dislike add'],
  ['cancelled', ['Y', 'N'], 'neutral add'],
  ['tag,deleted', ['owls,true', 'owls,false'], 'neutral add'],
  ['vote', ['up', 'down', '1', '-1', '4'], 'add dislike add dislike rejected'],
  ['recommended', ['True', 'False'], 'add dislike'],
  ['feedback', ['like', 'dislike', 'skip', 'It never failed me'], 'add dislike neutral add'],
  ['rating,feedback', ['5,Removes stains', '1,Not good'], 'add dislike'],
  ['label', ['positive', 'negative', '2', '0'], 'add dislike add dislike'],
  ['type', ['cart_abandonment', 'returning_customer_purchase', 'returned'], 'neutral add neutral'],
  ['liked', ['Y', 'N'], 'add dislike'],
  ['quantity', ['2 kg', '"1,000"', '-1'], 'add add dislike'],
  ['type', ['blockbuster', 'Impressionism', 'Exposition', 'impressions', 'skipped'], 'add add add neutral neutral'],
])('reads likes from %s', async (columns, rows, verdicts) => {
  expect((await judge(columns, rows)).join(' ')).toBe(verdicts);
});

test('takes no disliked tag for an interest', async () => {
  expect((await read('user,tag,disliked\nann,jazz,yes\nann,owls,no', TEAM)).tags).toEqual(['owls']);
});

test('says how to skip returns', async () => {
  expect((await read('user,item,returned\nann,1,yes', TEAM)).notes.join()).toContain('--map "skipped=returned"');
  expect(await judge('returned', ['yes', 'no'], { skipped: 'returned' })).toEqual(['neutral', 'add']);
});

test.each([
  ['a first row of known words', '7,movie,action\n8,b,c', ['7', '8']],
  ['comments', '% bip unweighted\n% 2 2\n7 100\n8 101', ['7', '8']],
  ['a row that equals the positions', 'user,item\n1,2\n3,4', ['1', '3']],
])('loses no row of numbered columns to %s', async (_, table, users) => {
  const { facts, rejected } = await read(table, { ...TEAM, map: { user: '1', resource: '2' } });
  expect([facts.map(([user]) => user), rejected]).toEqual([users, []]);
});

test('joins a named month to its year and day', async () => {
  const { facts } = await read('user,item,year,month,day\nann,1,2021,March,10', TEAM);
  expect(facts[0][5]).toBe(Date.UTC(2021, 2, 10));
});

test("reads a dialect's missing columns as in any table, and lets --map win", async () => {
  const shop = await read('id,handle,title,vendor,category\n7,owl,Owl,Acme,toys', TEAM);
  expect(shop.resources).toMatchObject([{ id: '7', labels: ['toys'] }]);
  const events = await read('type,event,message_id,user_id,product_id\ntrack,Viewed,m,ann,7', TEAM);
  expect(events.facts[0][2]).toBe('7');
  const library = 'Key,Item Type,ISBN,Url,Manual Tags\nK,book,978,u,';
  expect((await read(library, { user: 'ann', map: { resource: 'ISBN' } })).facts[0][2]).toBe('978');
});

test("reads catalogues' visibility, and descriptions in several parts", async () => {
  const { resources, skipped } = await read(
    toJsonLines(
      { id: 1, visibility: 'Catalog, Search', description: ['Soft.', 'Grey.'] },
      { id: 2, title: 'placesRoot', status: { privacyStatus: 'private' } },
    ),
    TEAM,
  );
  expect([resources, skipped.private]).toMatchObject([[{ id: '1', text: 'Soft.\nGrey.' }], 1]);
});

test("takes no event's items for a catalogue", async () => {
  const event = toJsonLines({ event_name: 'view_item', user_id: 'ann', items: [{ item_id: 9 }] });
  expect((await read(event, TEAM)).counts).toMatchObject({ resources: 0, rejected: 1 });
});
