import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withTables } from '../../cli/knowledge/source.ts';
import { decodeStrings } from '../../shared/core/strings.ts';
import { buildKnowledge } from '../../shared/knowledge/build.ts';
import { extractProse } from '../../shared/knowledge/mediawiki/wikitext.ts';
import { makeFolder, titlesIn, computeTopics } from './wiki.ts';

const OPTIONS = { maxArticles: 100 };
const from = async (path, options = {}) =>
  (await withTables([path], { ...OPTIONS, ...options }, buildKnowledge)).knowledge;

describe('a dump', () => {
  const path = join(import.meta.dirname, 'dumps/german.xml');
  const xml = readFileSync(path, 'utf8');
  // Two streams, as in Wikimedia's multistream dumps.
  const bz2 = readFileSync(`${path}.bz2`);

  test("is read with its own language's namespaces, redirects and switches", async () => {
    const knowledge = await from(path);
    expect(knowledge.name).toBe('testwiki');
    expect(decodeStrings(knowledge.titles)).toEqual(['Flöte', 'Geige', 'Oper', 'Tennis']);
    expect(computeTopics(knowledge, { tags: ['violine', 'satz'] })).toEqual({ Musik: 1, Sport: 0 });
  });

  test("gives the running text of an article's last revision, with its links", async () => {
    const [{ text, mentions }] = await withTables([path], OPTIONS, (tables) => Array.fromAsync(tables.texts()));
    expect(text).toBe('Geigen spielen in Opern & mit Flöten.');
    expect(mentions).toEqual([
      [18, 23, 'Oper'],
      [30, 36, 'Flöte'],
    ]);
  });

  const [head, cut] = [xml.indexOf('<page>'), xml.indexOf('<page><title>Kategorie:Musik')];
  test.each([
    { 'a.xml.gz': gzipSync(xml) },
    { 'a.xml.bz2': bz2 },
    { 'a.xml': `\ufeff${xml.replaceAll('\n', '\r\n')}` },
    { 'a1.xml': `${xml.slice(0, cut)}</mediawiki>`, 'a2.xml-p9p12.gz': gzipSync(xml.slice(0, head) + xml.slice(cut)) },
  ])('gives the same knowledge base however it is saved (%#)', async (files) => {
    expect((await from(makeFolder(files))).id).toBe((await from(path)).id);
  });

  test('may keep its tables, which build the same', async () => {
    const tables = makeFolder();
    expect((await from(path, { tables })).id).toBe((await from(tables, { name: 'testwiki' })).id);
    await expect(from(path, { tables })).rejects.toThrow('new or empty folder');
  });

  test.each([
    ['a.xml', xml.slice(0, -200), 'not a whole MediaWiki XML export'],
    ['a.xml', '<rss></rss>', 'not a MediaWiki export'],
    ['a.xml.gz', gzipSync(xml).subarray(0, 300), 'a.xml.gz: unexpected end'],
    ['a.xml.bz2', bz2.subarray(0, -100), 'a.xml.bz2: '],
    ['a.txt', xml, 'neither one folder of tables'],
  ])('that is cut short or is something else is refused (%#)', async (name, content, message) => {
    await expect(from(makeFolder({ [name]: content }))).rejects.toThrow(message);
  });

  test('keeps its mentions in order and inside the text, whatever the markup', async () => {
    const site = { namespaces: new Map([['file', 6]]), isCaseSensitive: false };
    const piece = fc.constantFrom(
      '[[',
      ']]',
      '[[a]]',
      '{{',
      '}}',
      '|',
      'File:',
      'b',
      ' ',
      '\n',
      "''",
      '&amp;',
      '<ref>',
      '</ref>',
      '😀',
    );
    const property = fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => {
      const { text, mentions } = extractProse(site, pieces.join(''));
      const positions = [0, ...mentions.flatMap(([start, end]) => [start, end]), text.length];
      expect(positions).toEqual(positions.toSorted((a, b) => a - b));
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('a folder of tables', () => {
  const articles = 'Café\tFood\nParis, Texas\tFilms\n"Heroes"\tMusic\n';
  const buildId = async (files) => (await from(makeFolder(files), { name: 'own' })).id;

  test('needs only articles.tsv, and takes its topics from topics.json or from a file that is named', async () => {
    const plain = await from(makeFolder({ 'articles.tsv': articles }));
    expect(titlesIn(plain, { text: 'A cafe in Paris, Texas' })).toEqual(['Café', 'Paris, Texas']);
    const folder = makeFolder({
      'articles.tsv': articles,
      'topics.json': '{"Arts": ["Films"]}',
      'other.json': '\ufeff{"Eating": ["Food"]}',
    });
    expect((await from(folder)).topics).toEqual(['Arts']);
    expect((await from(folder, { topics: join(folder, 'other.json') })).topics).toEqual(['Eating']);
  });

  test.each([
    ['with Windows line ends and a mark', `\ufeff${articles.replaceAll('\n', '\r\n')}`],
    ['with old Mac line ends', articles.replaceAll('\n', '\r')],
    ['as UTF-16', Buffer.from(`\ufeff${articles}`, 'utf16le')],
    ['with decomposed accents', articles.normalize('NFD')],
    ['with every cell quoted', articles.replaceAll('"', '""').replaceAll(/[^\t\n]+/g, '"$&"')],
    [
      'with other columns, in another order',
      `category\tnote\tarticle\n${articles.replaceAll(/(.*)\t(.*)/g, '$2\t\t$1')}`,
    ],
    ['with no-break spaces', articles.replaceAll(' ', '\u00a0')],
    ['with a header', `Article\tCategory\n${articles}`],
    ['with blank rows and stray spaces', `\n${articles.replaceAll('\t', ' \t ').replaceAll('\n', '\t\n\t\n')}`],
    [
      "with a spreadsheet's quotes",
      articles.replace('Paris, Texas', '"Paris, Texas"').replace('"Heroes"', '"""Heroes"""'),
    ],
  ])('is the same %s', async (_, saved) => {
    expect(await buildId({ 'articles.tsv': saved })).toBe(await buildId({ 'articles.tsv': articles }));
  });

  test.each([
    ['categories.tsv', 'Food\tAll\nFilms,All\n', 'categories.tsv, line 2: Expected child, parent with tabs'],
    ['anchors.tsv', 'coffee\tCafé\tmany\n', 'anchors.tsv, line 1: The count must be a number'],
    ['texts.jsonl', '{"title": "Café", "text": "ab", "mentions": [[0, 3, "Café"]]}', 'A mention lies outside the text'],
    ['topics.json', '{"Arts": "Films"}', 'topics.json must be JSON such as'],
    ['articles.tsv', Buffer.from(articles, 'latin1'), 'not valid for encoding utf-8'],
  ])('names the place of a fault in %s', async (name, content, message) => {
    await expect(buildId({ 'articles.tsv': articles, [name]: content })).rejects.toThrow(message);
  });
});
