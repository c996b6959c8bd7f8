import * as z from 'zod';
import { columnSizes, rowColumns } from '../core/sparse-matrix.ts';
import { Problem } from '../core/problem.ts';
import enwiki from './maps/enwiki.json' with { type: 'json' };
import simplewiki from './maps/simplewiki.json' with { type: 'json' };
import { distancesFrom, type Graph } from './walk.ts';

export const MAX_TOPICS = 200;
/** A category whose subcategories hold this share of everything is only a lid on the topics. */
const LID = 0.8;
/** What lies beside a lid is a stray unless it adds this share. */
const STRAY = 0.02;
/** The share of a map's roots that a source must have. */
const MIN_FIT = 2 / 3;

/** Each topic's root categories. */
export const topicMap = z
  .record(z.string().min(1).max(256), z.array(z.string()))
  .refine((map) => Object.keys(map).length <= MAX_TOPICS, `A topic map has at most ${MAX_TOPICS} topics`);
export type TopicMap = z.infer<typeof topicMap>;

export interface MissingRoot {
  topic: string;
  root: string;
}

/** Names as MediaWiki compares them, so that a map can be pasted from a wiki's addresses. */
function loosely(name: string): string {
  const bare = name
    .normalize()
    .replaceAll('_', ' ')
    .replace(/^Category:/, '')
    .trim();
  return bare.charAt(0).toUpperCase() + bare.slice(1);
}

export function findRoots(map: TopicMap, names: readonly string[]): { roots: number[][]; missing: MissingRoot[] } {
  const wanted = new Set(Object.values(map).flat().map(loosely));
  const found = Map.groupBy(
    names.keys().filter((i) => wanted.has(loosely(names[i]))),
    (i) => loosely(names[i]),
  );
  return {
    roots: Object.values(map).map((roots) => roots.flatMap((root) => found.get(loosely(root)) ?? [])),
    missing: Object.entries(map).flatMap(([topic, roots]) =>
      roots.filter((root) => !found.has(loosely(root))).map((root) => ({ topic, root })),
    ),
  };
}

/** For a source without a map: the Wikipedia map that fits it best, if one fits at all, or else its own top. */
export function fittingMap(graph: Graph, names: readonly string[]): TopicMap {
  const [[map, fit]] = [simplewiki, enwiki]
    .map((usual) => [usual, 1 - findRoots(usual, names).missing.length / Object.values(usual).flat().length] as const)
    .sort((a, b) => b[1] - a[1]);
  return fit >= MIN_FIT ? map : Object.fromEntries(findTopCategories(graph).map((top) => [names[top], [names[top]]]));
}

/** The largest categories that have no parent, with the subcategories of a lid such as `Contents` in its place. */
function findTopCategories({ subcategories, filed }: Graph): number[] {
  const [parents, articles] = [columnSizes(subcategories), columnSizes(filed)];
  const shareOf = (...categories: number[]): number =>
    distancesFrom(subcategories, categories).reduce((sum, d, c) => sum + (d && articles[c]), 0) / filed.index.length;
  const breadth = (category: number): number => rowColumns(subcategories, category).length;
  const largest = (categories: number[]): number[] =>
    categories
      .sort((a, b) => breadth(b) - breadth(a) || articles[b] - articles[a])
      .slice(0, MAX_TOPICS)
      .map((category) => ({ category, share: shareOf(category) }))
      .filter(({ share }) => share)
      .sort((a, b) => b.share - a.share)
      .map(({ category }) => category);

  const tops = largest([...parents.keys()].filter((category) => !parents[category]));
  if (!tops.length) throw new Problem(400, 'No article is under a top category, so the topics need a topic map');
  // A lid may lie on another, which is then its only subcategory to speak of.
  const lids = new Set<number>();
  let below = tops.slice(0, 1);
  while (shareOf(...below.slice(1, 2)) < STRAY) {
    const children = largest(
      [...rowColumns(subcategories, below[0])].filter((child) => child !== below[0] && !lids.has(child)),
    );
    if (shareOf(...children) < LID) break;
    lids.add(below[0]);
    below = children;
  }
  if (!lids.size) return tops;
  const inside = shareOf(...below);
  return largest([...below, ...tops.filter((top) => !lids.has(top) && shareOf(...below, top) >= inside + STRAY)]);
}
