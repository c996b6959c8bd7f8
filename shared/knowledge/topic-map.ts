import * as z from 'zod';
import { columnSizes, columnsOf } from '../arrays/sparse.ts';
import { Problem } from '../problem.ts';
import enwiki from './maps/enwiki.json' with { type: 'json' };
import simplewiki from './maps/simplewiki.json' with { type: 'json' };
import { distancesFrom, type Graph } from './walk.ts';

export const MAX_TOPICS = 200;
/** Beside other top categories, one with fewer subcategories than this is a topic itself. */
const MIN_TOPICS = 3;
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

export function rootsOf(map: TopicMap, names: readonly string[]): { roots: number[][]; missing: MissingRoot[] } {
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
    .map((usual) => [usual, 1 - rootsOf(usual, names).missing.length / Object.values(usual).flat().length] as const)
    .sort((a, b) => b[1] - a[1]);
  return fit >= MIN_FIT ? map : Object.fromEntries(topOf(graph).map((top) => [names[top], [names[top]]]));
}

/** The subcategories of the top category that holds most of the graph; without one, the largest top categories. */
function topOf({ subcategories, filed }: Graph): number[] {
  const [parents, articles] = [columnSizes(subcategories), columnSizes(filed)];
  const breadth = (category: number): number => columnsOf(subcategories, category).length;
  const tops = [...parents.keys()].filter((category) => !parents[category]);
  if (!tops.length) throw new Problem(400, 'Every category has a parent, so the topics need a topic map');
  const held = new Map(
    tops
      .sort((a, b) => breadth(b) - breadth(a) || articles[b] - articles[a])
      .slice(0, MAX_TOPICS)
      .map((top) => [top, distancesFrom(subcategories, [top]).reduce((sum, d, c) => sum + (d && articles[c]), 0)]),
  );
  const largest = [...held.keys()].filter((top) => held.get(top)).sort((a, b) => held.get(b)! - held.get(a)!);
  const isLid =
    breadth(largest[0]) >= (largest.length > 1 ? MIN_TOPICS : 2) && 2 * held.get(largest[0])! > filed.index.length;
  return isLid ? [...columnsOf(subcategories, largest[0])].slice(0, MAX_TOPICS) : largest;
}
