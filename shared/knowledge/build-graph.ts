import { columnSizes, rowColumns, type SparseMatrix, buildMatrix, transpose } from '../core/sparse-matrix.ts';
import { Numbering, sizeOf, encodeStrings } from '../core/strings.ts';
import type { Articles } from './articles.ts';
import type { Tables } from './tables.ts';
import { computeDistances, type Graph } from './walk.ts';

/** The English names of maintenance categories that a source does not mark. */
const MAINTENANCE =
  /^(All )?(Wikipedia )?([Aa]rticles|[Pp]ages|[Cc]ategories) (with|without|that|needing|lacking|using|containing|to be) |^(Hidden|Tracking|Container|Eponymous|Stub) categories$|^CatAutoTOC |^CS1 |^Commons category link | category navigation |^Categories named after |^Basic English \d+ words$/;

/** The source's category graph without maintenance categories. */
export async function readGraph(tables: Tables, { titles, numbers }: Articles): Promise<Graph> {
  const marked = new Set<string>();
  for await (const [category] of tables.maintenance()) marked.add(category);
  const isSubject = (category: string): boolean => !marked.has(category) && !MAINTENANCE.test(category);

  const categories = new Numbering();
  const children: number[][] = [];
  for await (const [child, parent] of tables.categories()) {
    if (child === parent || !isSubject(child) || !isSubject(parent)) continue;
    (children[categories.intern(parent)] ??= []).push(categories.intern(child));
  }
  const filed = titles.map((): number[] => []);
  for await (const [title, category] of tables.articles()) {
    const article = numbers.get(title);
    if (article !== undefined && isSubject(category)) filed[article].push(categories.intern(category));
  }
  const size = categories.list.length;
  return {
    categories: encodeStrings(categories.list),
    subcategories: buildIncidence(size, size, (parent) => children[parent] ?? []),
    filed: buildIncidence(titles.length, size, (article) => filed[article]),
  };
}

function buildIncidence(rows: number, columns: number, rowAt: (row: number) => Iterable<number>): SparseMatrix {
  return buildMatrix(rows, columns, (row, into) => {
    for (const column of new Set(rowAt(row))) into.add(column, 1);
  });
}

/** Keeps the categories that lie between a root and an article, and the roots. */
export function trimGraph(
  { subcategories, filed }: Graph,
  names: readonly string[],
  roots: readonly number[][],
): { graph: Graph; roots: number[][] } {
  const depths = computeDistances(subcategories, roots.flat());
  const holding = [...columnSizes(filed).entries()].filter(([, size]) => size).map(([category]) => category);
  const heights = computeDistances(transpose(subcategories), holding);
  const kept = [...depths.keys()].filter((old) => depths[old] === 1 || (depths[old] && heights[old]));
  const renumbered = new Int32Array(depths.length).fill(-1);
  for (const [category, old] of kept.entries()) renumbered[old] = category;
  const renumber = (olds: Iterable<number>): number[] => [...olds].map((old) => renumbered[old]).filter((c) => c >= 0);
  return {
    graph: {
      categories: encodeStrings(kept.map((old) => names[old])),
      subcategories: buildIncidence(kept.length, kept.length, (row) => renumber(rowColumns(subcategories, kept[row]))),
      filed: buildIncidence(sizeOf(filed), kept.length, (row) => renumber(rowColumns(filed, row))),
    },
    roots: roots.map(renumber),
  };
}

/** Table 1 of Kawase et al. */
export interface GraphStatistics {
  categories: number;
  subcategoryLinks: number;
  subcategoriesPerCategory: number;
  articles: number;
  articleLinks: number;
  articlesPerCategory: number;
}

export function computeStatistics({ subcategories, filed }: Graph): GraphStatistics {
  const categories = sizeOf(subcategories);
  return {
    categories,
    subcategoryLinks: subcategories.index.length,
    subcategoriesPerCategory: subcategories.index.length / categories,
    articles: sizeOf(filed),
    articleLinks: filed.index.length,
    articlesPerCategory: filed.index.length / categories,
  };
}
