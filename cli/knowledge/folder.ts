import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { ArticleText, Tables } from '../../shared/knowledge/tables.ts';

export function folderTables(folder: string): Tables {
  async function* read<Row>(name: string, parse: (line: string) => Row): AsyncGenerator<Row> {
    const path = [name, `${name}.gz`].map((file) => join(folder, file)).find((file) => existsSync(file));
    if (!path) return;
    const input = path.endsWith('.gz')
      ? pipeline(createReadStream(path), createGunzip(), () => {})
      : createReadStream(path);
    for await (const line of createInterface({ input })) if (line) yield parse(line);
  }
  const pair = (line: string): [string, string] => line.split('\t') as [string, string];
  return {
    categories: () => read('categories.tsv', pair),
    articles: () => read('articles.tsv', pair),
    redirects: () => read('redirects.tsv', pair),
    disambiguations: () => read('disambiguations.txt', (line) => [line]),
    maintenance: () => read('maintenance.txt', (line) => [line]),
    anchors: () =>
      read('anchors.tsv', (line) => {
        const [a, b, c] = line.split('\t');
        return [a, b, Number(c)];
      }),
    phrases: () => [],
    texts: () => read('texts.jsonl', (line) => ({ mentions: [], ...JSON.parse(line) }) as ArticleText),
  };
}
