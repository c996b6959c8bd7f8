import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { parse } from '../../shared/api/parse.ts';
import type { Tables } from '../../shared/knowledge/tables.ts';
import { failureAt, linesOf } from './text.ts';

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

export function pathOf(folder: string, table: keyof Tables): string | undefined {
  return ['', '.gz'].map((ending) => join(folder, FILES[table] + ending)).find((path) => existsSync(path));
}

/** The tables in a folder. One that is not there is empty. */
export function folderTables(folder: string): Tables {
  async function* read<Row>(table: keyof Tables, rowOf: (line: string) => Row): AsyncGenerator<Row> {
    const path = pathOf(folder, table);
    if (!path) return;
    let number = 0;
    try {
      for await (const lines of linesOf(path)) {
        for (const line of lines) {
          number++;
          if (line.trim()) yield rowOf(line);
        }
      }
    } catch (error) {
      throw failureAt((error as NodeJS.ErrnoException).code ? path : `${path}, line ${number}`, error);
    }
  }
  return {
    categories: () => read('categories', (line) => cellsOf(line, 'child', 'parent')),
    articles: () => read('articles', (line) => cellsOf(line, 'article', 'category')),
    redirects: () => read('redirects', (line) => cellsOf(line, 'from', 'to')),
    disambiguations: () => read('disambiguations', (line) => cellsOf(line, 'article')),
    maintenance: () => read('maintenance', (line) => cellsOf(line, 'category')),
    anchors: () =>
      read('anchors', (line) => {
        const [surface, article, count] = cellsOf(line, 'surface', 'article', 'count');
        return [surface, article, numberOf(count, 'count', Number.MAX_SAFE_INTEGER)];
      }),
    phrases: () =>
      read('phrases', (line) => {
        const [surface, probability] = cellsOf(line, 'surface', 'probability');
        return [surface, numberOf(probability, 'probability', 1)];
      }),
    texts: () => read('texts', (line) => parse(articleText, JSON.parse(line))),
  };
}

function cellsOf<Names extends string[]>(line: string, ...names: Names): { [I in keyof Names]: string } {
  const cells = line
    .trimEnd()
    .normalize()
    .split('\t')
    .map((cell) => cell.trim());
  if (cells.length !== names.length) {
    throw new Error(
      `Expected ${names.join(', ')} with tabs between them, and found ${JSON.stringify(line.slice(0, 100))}`,
    );
  }
  return cells as { [I in keyof Names]: string };
}

function numberOf(cell: string, name: string, max: number): number {
  const number = Number(cell);
  if (number >= 0 && number <= max) return number;
  throw new Error(
    `The ${name} must be a number from 0${max === 1 ? ' to 1' : ' up'}, and is ${JSON.stringify(cell)}. Tables have no header`,
  );
}
