import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { read, trickle } from './files.ts';

const MARCH = Date.UTC(2021, 2, 4, 10, 15);
const HEADER = 'system,user,resource,tag,time';
const BODY = 'photos,007,p1,Café,2021-03-04T10:15:00Z\nbooks,Zoë,1042,,\n';
const CLEAN = `${HEADER}\n${BODY}`;
const FACTS = [
  ['007', 'photos', 'p1', 'café', 'add', MARCH],
  ['Zoë', 'books', '1042', '', 'add', 0],
];

describe('a table as people save it', () => {
  const utf16 = Buffer.from(`\ufeff${CLEAN.replaceAll(',', '\t')}`, 'utf16le');
  test.each([
    ['clean', CLEAN],
    ['semicolons under a sep line', `sep=;\n${CLEAN.replaceAll(',', ';')}`],
    ['UTF-8 with a byte-order mark', `\ufeff${CLEAN}`],
    ['tabs in UTF-16', utf16],
    ['big-endian UTF-16', Buffer.from(utf16).swap16()],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['a title that uses the same words', `Tags\n"User, resource and tag export",,,,\n\n${CLEAN}`],
    ['blank rows and rulers', `${HEADER}\n---,---,---,---,---\n\n,,,,\n   \n${BODY}\n\n`],
    ['the header repeated', `${HEADER}\n${BODY.replace('\n', `\n${HEADER}\n`)}`],
    ['synonyms in any case', `System, User ID ,ITEM_ID,Tag,Timestamp (UTC)\n${BODY}`],
    ['spaces around cells', CLEAN.replaceAll(',', ' , ')],
    ['a comma after each row', CLEAN.replaceAll('\n', ',\n')],
    ['blank cells left off the end', CLEAN.replace(',,\n', '')],
    ['a column of row numbers', `id,${HEADER}\n${BODY.replaceAll(/^(?=.)/gm, '1,')}`],
    ["a database's blanks", CLEAN.replace(',,\n', ',\\N,\\N\n')],
    ['an id that is guarded from a spreadsheet', CLEAN.replace('007', '="007"')],
    ['the date and the time apart', CLEAN.replace('time', 'date,time').replace('T10', ',10')],
    ['tags in numbered columns', CLEAN.replace('tag', 'tag 1,tag 2').replace('Café', ',Café')],
    ['gzip', gzipSync(CLEAN)],
  ])('gives the clean result with %s', async (_, content) => {
    expect(await read(content)).toMatchObject({ facts: FACTS, rejected: [] });
  });

  test('keeps any id, and counts lines, however the table is written and cut into pieces', async () => {
    const unit = fc.constantFrom(...'aB0.#,;|"\t é'.split(''), '😀', '__proto__');
    const id = fc.string({ unit, minLength: 1, maxLength: 6 }).filter((text) => text === text.trim());
    const style = fc.record({
      delimiter: fc.constantFrom(',', ';', '\t'),
      record_delimiter: fc.constantFrom('\n', '\r\n'),
      quoted: fc.boolean(),
    });
    const rows = fc.array(fc.tuple(id, id, fc.integer({ min: 0, max: 2 })), { minLength: 1, maxLength: 5 });
    const property = fc.asyncProperty(rows, style, fc.integer({ min: 4, max: 40 }), async (rows, style, step) => {
      const cells = rows.map(([user, resource, breaks]) => [
        user,
        resource,
        `x${`${style.record_delimiter}x`.repeat(breaks)}`,
      ]);
      const table = stringify([['user', 'resource', 'title'], ...cells, ['', 'orphan', '']], style);
      const { facts, rejected } = await read(trickle(table, step), { system: 's' });
      expect(facts.map(([user, , resource]) => [user, resource])).toEqual(rows.map((row) => row.slice(0, 2)));
      expect(rejected).toEqual([[rows.reduce((line, row) => line + 1 + row[2], 2), 'The user is missing.']]);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test('names --encoding for bytes that are not UTF-8, and then reads them', async () => {
    const windows = Buffer.from('user,tag\nann,\x80 café\n', 'latin1');
    await expect(read(windows, { system: 's' })).rejects.toThrow('--encoding');
    await expect(read(Buffer.from('user,tag\nann,x\n', 'utf16le'))).rejects.toThrow('--encoding');
    expect((await read(windows, { system: 's', encoding: 'windows-1252' })).tags).toEqual(['€ café']);
  });
});

describe('columns', () => {
  test('reads MovieLens, where one star is not a like', async () => {
    const ratings = await read('userId,movieId,rating,timestamp\n1,2,1.0,964982703\n1,3,4.0,964982703\n', {
      system: 'm',
    });
    expect(ratings.facts).toEqual([
      ['1', 'm', '2', '', 'dislike', 964_982_703_000],
      ['1', 'm', '3', '', 'add', 964_982_703_000],
    ]);
    const movies = await read('movieId,title,genres\n2,"Jump, The (1995)",Comedy|Sci-Fi\n', { system: 'm' });
    expect(movies.resources).toEqual([
      { system: 'm', id: '2', title: 'Jump, The (1995)', labels: ['Comedy', 'Sci-Fi'] },
    ]);
  });

  test('asks what a like is on another scale', async () => {
    const table = 'user,item,rating\nann,a,4\nann,b,9\n';
    await expect(read(table, { system: 's' })).rejects.toThrow('--liked');
    expect((await read(table, { system: 's', liked: 7 })).facts.map((fact) => fact[4])).toEqual(['dislike', 'add']);
  });

  test.each([['0', '1'], ['-1', '1'], ['0.25', '0.75'], Array(11).fill('1')])(
    'does not take ratings such as %s and %s for poor stars',
    async (...ratings) => {
      const table = `user,item,rating\n${ratings.map((rating, i) => `ann,r${i},${rating}\n`).join('')}`;
      await expect(read(table, { system: 's' })).rejects.toThrow('No rating is above 1');
      expect((await read(table, { system: 's', liked: 0.5 })).facts.at(-1)[4]).toBe('add');
    },
  );

  test.each([
    ['rating', '1', '3'],
    ['My Rating', '2', '5'],
    ['liked', 'no', 'yes'],
    ['clicked', '0', '1'],
    ['event', 'thumbs_down', 'view'],
  ])('tells a like by the column %s, and never by an average', async (name, bad, good) => {
    const { facts } = await read(`user,item,average_rating,${name}\nann,a,4,${bad}\nann,b,2,${good}\n`, {
      system: 's',
    });
    expect(facts.map((fact) => fact[4])).toEqual(['dislike', 'add']);
  });

  test.each(['id,title,artist', 'track_id,title,artist_id', 'item_id,title,id', 'isbn,title,book'])(
    'finds the key of the catalogue %s',
    async (header) => {
      expect((await read(`${header}\nkey,T,other\n`, { system: 's' })).resources).toMatchObject([{ id: 'key' }]);
    },
  );

  test.each(['kunde,resource,tags', 'item_id,email,rating', 'session_id,item_id', 'item_id,timestamp'])(
    'takes %s for a catalogue only when told so',
    async (header) => {
      await expect(read(`${header}\n1,1\n`, { system: 's' })).rejects.toThrow('--map user= for a catalogue');
      expect((await read(`${header}\n1,1\n`, { system: 's', map: { user: '' } })).counts.resources).toBe(1);
    },
  );

  test("reads Amazon Personalize's event types as interactions", async () => {
    const table = 'USER_ID,ITEM_ID,TIMESTAMP,EVENT_TYPE\n1,a,1614852900,click\n1,b,1614852900,unlike\n';
    const { facts, rejected } = await read(table, { system: 's' });
    expect(facts).toEqual([['1', 's', 'a', '', 'add', MARCH]]);
    expect(rejected).toEqual([[3, expect.stringContaining('take something back')]]);
  });

  test.each([
    'a|long b',
    '"a, long b"',
    'a; long b',
    '"[""a"", ""long b""]"',
    `"['a', 'long b']"`,
    '"{a,""long b""}"',
    '#a #long b',
    '<a><long b>',
    `"('a', 'long b')"`,
    '"c(""a"", ""long b"")"',
    '"[{""id"": 1, ""name"": ""a""}, {""id"": 2, ""name"": ""long b""}]"',
    'a、long b',
  ])('splits the tags %s', async (cell) => {
    expect((await read(`user,resource,tags\nann,r,${cell}\n`, { system: 's' })).tags).toEqual(['a', 'long b']);
  });

  test('never splits a single tag, and finds tabs among commas', async () => {
    const { tags } = await read('user\tresource\ttag\ttags\nann\tr\t"Heroes" (live), 12"\tb,c,d,e,f\n', {
      system: 's',
    });
    expect(tags).toEqual(['b', 'c', 'd', 'e', 'f', '"heroes" (live), 12"']);
  });

  test.each([
    ['kunde,resource,tag\nann,r,jazz\n', { user: 'kunde' }],
    ['user,werk,tag\nann,r,jazz\n', { resource: 'Werk' }],
    ['wer,was,wort\nann,r,jazz\n', { wer: 'user', was: 'resource', wort: 'tag' }],
  ])('asks for --map rather than guess at %j', async (table, map) => {
    await expect(read(table, { system: 's' })).rejects.toThrow('--map');
    expect((await read(table, { system: 's', map })).facts).toEqual([['ann', 's', 'r', 'jazz', 'add', 0]]);
  });

  test.each([
    ['', {}, 'empty'],
    ['user,resource,tag\nann,r,x\n', {}, '--system'],
    ['photos,ann,p1,harbour\n', {}, 'no header'],
    ['system,user,tag,tag\ns,ann,a,b\n', {}, 'Two columns'],
    ['id,sku,title\n1,a,T\n', {}, 'Both "id" and "sku"'],
    [gzipSync(`${'outbox.json'.padEnd(257, '\0')}ustar\0`), {}, 'tar archive'],
    ['<?xml version="1.0"?><posts/>', {}, 'This is XML'],
    ['{"guid":"root________","id":1,"root":"placesRoot"}', { user: 'ann', system: 's' }, 'bookmarks as HTML'],
    [CLEAN, { map: { user: 'member' } }, 'lacks the column'],
    [`${CLEAN}photos,ann,p1,"open\nphotos,bo,p2,x\n`, {}, 'line 4 opens a quote'],
  ])('refuses %j with the cause', async (table, options, cause) => {
    await expect(read(table, options)).rejects.toThrow(cause);
  });

  test('reads links, merges and stated interests', async () => {
    const readRow = async (table) => (await read(table, { system: 's' })).records[1];
    expect(await readRow('user,account\nann,a1\n')).toMatchObject({
      from: { system: 's', account: 'a1' },
      user: 'ann',
    });
    expect(await readRow('from,into\nguest,ann\n')).toMatchObject({ from: { user: 'guest' }, user: 'ann' });
    expect(await readRow('user,tag\nann,jazz\n')).toMatchObject({ facts: [{ resource: '', tag: 'jazz' }] });
  });

  test.each([
    ['8,25', '12.345', 8.25, 12_345],
    ['1.234,5', '1 200 000', 1234.5, 1_200_000],
    ['1,234.5', '12,345', 1234.5, 12_345],
    ['7.125', '1e3', 7.125, 1000],
    ['N/A', '', undefined, undefined],
  ])('reads the score %s and the votes %s', async (scoreCell, votesCell, score, votes) => {
    const { resources } = await read(`system;id;score;votes\ns;r;${scoreCell};${votesCell}\n`);
    expect(resources).toEqual([{ system: 's', id: 'r', score, votes }]);
  });
});

describe('bad rows', () => {
  test.each([
    ['s,,secret,x,', 'user is missing'],
    ['s,secret,,,', 'neither a resource nor a tag'],
    ['s,secret,r,x,secret', 'not a date'],
    ['s,secret,r,x,,y', 'this row has 6'],
    ['secret', 'this row has 1'],
    ['s,secret\0,r,x,', 'NUL'],
    [`s,${'secret'.repeat(400)},r,x,`, 'longer than 2048'],
    ['s,secret,r,"rock,\ns,bo,r,"pop",', 'opens a quote'],
  ])('are reported without their content, and the rest is read (%#)', async (row, cause) => {
    const { facts, rejected } = await read(`${HEADER}\n${row}\n${BODY}`);
    expect(facts).toEqual(FACTS);
    expect(rejected).toEqual([[2, expect.stringContaining(cause)]]);
    expect(rejected[0][1]).not.toContain('secret');
  });

  test('include an ambiguous number and a row of totals', async () => {
    const { rejected } = await read('resource;title;score\nr;A;1,234\nTotal;;5\n', { system: 's' });
    expect(rejected.map(([, message]) => message)).toEqual([
      expect.stringContaining('decimals or thousands'),
      expect.stringContaining('totals'),
    ]);
  });

  test('include those that two stray quotes in titles swallow', async () => {
    const { rejected, resources } = await read('id,title\n1,"Weird Al\n2,x\n3,12" vinyl\n4,"A,\nB"\n', { system: 's' });
    expect(rejected).toEqual([[2, 'The row opens a quote that runs on over the next 2 lines.']]);
    expect(resources).toMatchObject([{ id: '4', title: 'A,\nB' }]);
  });

  test.each([
    ['user,item\nann,a\nNULL,a\n', 'missing value'],
    ['user,item\nann,a\nann,"1,200"\n', 'reformatted'],
    ['user,item\nann,1\nTotal,1\n', 'totals'],
    ['user,item,tag\nann,a,x\nann,a,x|y\n', '--map tags='],
    ['item,title,kunde\na,T,1\na,T,2\n', '--map user='],
  ])('do not include those of %j, which get a note', async (table, note) => {
    const { notes, rejected } = await read(table, { system: 's' });
    expect([notes, rejected]).toEqual([[expect.stringMatching(`^Line 3: .*${note}`)], []]);
  });

  test('do not include likely slips in ids, which are pointed out', async () => {
    const { facts, notes } = await read('system,user,resource\nbooks,1,a\nBooks,2.0,a\n');
    expect(facts.map((fact) => fact.slice(0, 2).join())).toEqual(['1,books', '2.0,Books']);
    expect(notes).toEqual([expect.stringContaining('12.0'), expect.stringContaining('Line 3: The system "Books"')]);
  });
});
