import { columnSizes, readRow, type SparseMatrix, buildMatrix, transpose } from '../core/sparse-matrix.ts';
import type { Articles } from './articles.ts';
import type { Tables } from './tables.ts';

const NEIGHBOURS = 32;

/** Each article's nearest neighbours in the link graph, weighted by IDF. A mutual link counts twice. */
export async function buildNeighbours(tables: Tables, { titles, numbers }: Articles): Promise<SparseMatrix> {
  const size = titles.length;
  const targets: Uint32Array[] = [];
  for await (const { title, mentions } of tables.texts()) {
    const article = numbers.get(title);
    if (article === undefined) continue;
    targets[article] = Uint32Array.from(new Set(mentions.flatMap(([, , target]) => numbers.get(target) ?? [])));
  }
  const links = buildMatrix(size, size, (article, into) => targets[article]?.forEach((target) => into.add(target, 1)));
  const backlinks = transpose(links);
  const both = buildMatrix(size, size, (article, into) => {
    into.addRow(links, article, 1);
    into.addRow(backlinks, article, 1);
  });
  const degrees = columnSizes(both);
  return buildMatrix(size, size, (article, into) => {
    const closest = [...readRow(both, article)]
      .map(([other, ways]) => [other, ways * Math.log(1 + size / degrees[other])])
      .sort((a, b) => b[1] - a[1])
      .slice(0, NEIGHBOURS);
    const length = Math.hypot(...closest.map(([, weight]) => weight));
    for (const [other, weight] of closest) into.add(other, weight / length);
  });
}
