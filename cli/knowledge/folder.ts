import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { parse } from '../../shared/contract/parse.ts';
import type { Tables } from '../../shared/knowledge/tables.ts';
import { locateError, readLines } from './text.ts';

export const FILES: Record<keyof Tables, string> = {
  categories: 'categories.tsv',
  articles: 'articles.tsv',
  redirects: 'redirects.tsv',
  disambiguations: 'disambiguations.txt',
  maintenance: 'maintenance.txt',
  anchors: 'anchors.tsv',
  phrases: 'phrases.tsv',
  texts: 'texts.jsonl',
};

const QUOTED = /^"(?:[^"]|"")*"$/;

const articleText = z
  .object({
    title: z.string().normalize(),
    text: z.string(),
    mentions: z.array(z.tuple([z.int().min(0), z.int(), z.string().normalize()])).default([]),
  })
  .refine(
    ({ text, mentions }) => mentions.every(([start, end]) => start <= end && end <= text.length),
    'A mention lies outside the text',
  );

export function findTableFile(folder: string, table: keyof Tables): string | undefined {
  return ['', '.gz'].map((ending) => join(folder, FILES[table] + ending)).find((path) => existsSync(path));
}

/** The tables in a folder. One that is not there is empty. */
export function openTables(folder: string): Tables {
  async function* read<Row>(table: keyof Tables, parseRow: (line: string) => Row | undefined): AsyncGenerator<Row> {
    const path = findTableFile(folder, table);
    if (!path) return;
    let number = 0;
    try {
      for await (const lines of readLines(path)) {
        for (const line of lines) {
          number++;
          const row = line.trim() && parseRow(line);
          if (row) yield row;
        }
      }
    } catch (error) {
      throw locateError((error as NodeJS.ErrnoException).code ? path : `${path}, line ${number}`, error);
    }
  }
  const tabular =
    <Row>(table: keyof Tables, columns: string[], parseRow: (cells: string[]) => Row) =>
    (): AsyncGenerator<Row> => {
      let header: string[] | undefined;
      return read(table, (line) => {
        const cells = readCells(line);
        if (!header) {
          // A first line that names the columns is a header, and may have them in any order and among others.
          const names = cells.map((cell) => cell.toLowerCase());
          header = columns.every((column) => names.includes(column)) ? names : columns;
          if (header === names) return undefined;
        }
        const wanted = columns.map((column) => cells[header!.indexOf(column)]);
        if (cells.length <= header.length && wanted.every(Boolean)) return parseRow(wanted);
        throw new Error(
          `Expected ${columns.join(', ')} with tabs between them, and found ${JSON.stringify(line.slice(0, 100))}`,
        );
      });
    };
  return {
    categories: tabular('categories', ['child', 'parent'], ([child, parent]) => [child, parent]),
    articles: tabular('articles', ['article', 'category'], ([article, category]) => [article, category]),
    redirects: tabular('redirects', ['from', 'to'], ([from, to]) => [from, to]),
    disambiguations: tabular('disambiguations', ['article'], ([article]) => [article]),
    maintenance: tabular('maintenance', ['category'], ([category]) => [category]),
    anchors: tabular('anchors', ['surface', 'article', 'count'], ([surface, article, count]) => [
      surface,
      article,
      parseCount(count, 'count', Number.MAX_SAFE_INTEGER),
    ]),
    phrases: tabular('phrases', ['surface', 'probability'], ([surface, probability]) => [
      surface,
      parseCount(probability, 'probability', 1),
    ]),
    texts: () => read('texts', (line) => parse(articleText, JSON.parse(line))),
  };
}

/** Some programs quote every cell, and others one that has a comma or a quotation mark. Other marks belong to a title. */
function readCells(line: string): string[] {
  const cells = line
    .trimEnd()
    .normalize()
    .replaceAll('\u00a0', ' ')
    .split('\t')
    .map((cell) => cell.trim());
  const quotesAll = cells.length > 1 && cells.every((cell) => QUOTED.test(cell) || /^[\d.]*$/.test(cell));
  return cells.map((cell) =>
    QUOTED.test(cell) && (quotesAll || /,|""./.test(cell)) ? cell.slice(1, -1).replaceAll('""', '"') : cell,
  );
}

function parseCount(cell: string, name: string, max: number): number {
  const number = Number(cell);
  if (number >= 0 && number <= max) return number;
  throw new Error(`The ${name} must be a number from 0${max === 1 ? ' to 1' : ' up'}, and is ${JSON.stringify(cell)}`);
}
