import * as z from 'zod';
import { columnSizes, rowColumns } from '../core/sparse-matrix.ts';
import { Problem } from '../core/problem.ts';
import enwiki from './maps/enwiki.json' with { type: 'json' };
import simplewiki from './maps/simplewiki.json' with { type: 'json' };
import { computeDistances, type Graph } from './walk.ts';

export const MAX_TOPICS = 200;
/** A category whose subcategories hold this share of the articles is a container, such as `Contents`, and no topic. */
const CONTAINER_SHARE = 0.8;
/** A category beside a container is a topic only if it adds this share of the articles. */
const MIN_TOPIC_SHARE = 0.02;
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

/** Normalises a name as MediaWiki does, so that a map can be pasted from a wiki's URLs. */
function normaliseCategory(name: string): string {
  const bare = name
    .normalize()
    .replaceAll('_', ' ')
    .replace(/^Category:/, '')
    .trim();
  return bare.charAt(0).toUpperCase() + bare.slice(1);
}

export function findRoots(map: TopicMap, names: readonly string[]): { roots: number[][]; missing: MissingRoot[] } {
  const wanted = new Set(Object.values(map).flat().map(normaliseCategory));
  const found = Map.groupBy(
    names.keys().filter((i) => wanted.has(normaliseCategory(names[i]))),
    (i) => normaliseCategory(names[i]),
  );
  return {
    roots: Object.values(map).map((roots) => roots.flatMap((root) => found.get(normaliseCategory(root)) ?? [])),
    missing: Object.entries(map).flatMap(([topic, roots]) =>
      roots.filter((root) => !found.has(normaliseCategory(root))).map((root) => ({ topic, root })),
    ),
  };
}

/** For a source without a map: the Wikipedia map that fits it best, or else its own top categories. */
export function inferTopicMap(graph: Graph, names: readonly string[]): TopicMap {
  const [[map, fit]] = [simplewiki, enwiki]
    .map((usual) => [usual, 1 - findRoots(usual, names).missing.length / Object.values(usual).flat().length] as const)
    .sort((a, b) => b[1] - a[1]);
  return fit >= MIN_FIT ? map : Object.fromEntries(findTopCategories(graph).map((top) => [names[top], [names[top]]]));
}

/** The largest categories that have no parent, with a container replaced by its subcategories. */
function findTopCategories({ subcategories, filed }: Graph): number[] {
  const [parents, articles] = [columnSizes(subcategories), columnSizes(filed)];
  const computeShare = (...categories: number[]): number =>
    computeDistances(subcategories, categories).reduce((sum, d, c) => sum + (d && articles[c]), 0) / filed.index.length;
  const countChildren = (category: number): number => rowColumns(subcategories, category).length;
  const selectLargest = (categories: number[]): number[] =>
    categories
      .sort((a, b) => countChildren(b) - countChildren(a) || articles[b] - articles[a])
      .slice(0, MAX_TOPICS)
      .map((category) => ({ category, share: computeShare(category) }))
      .filter(({ share }) => share)
      .sort((a, b) => b.share - a.share)
      .map(({ category }) => category);

  const tops = selectLargest([...parents.keys()].filter((category) => !parents[category]));
  if (!tops.length) throw new Problem(400, 'No article is under a top category, so the topics need a topic map');
  // Containers may be nested: descend while only one subcategory is large.
  const containers = new Set<number>();
  let below = tops.slice(0, 1);
  while (computeShare(...below.slice(1, 2)) < MIN_TOPIC_SHARE) {
    const children = selectLargest(
      [...rowColumns(subcategories, below[0])].filter((child) => child !== below[0] && !containers.has(child)),
    );
    if (computeShare(...children) < CONTAINER_SHARE) break;
    containers.add(below[0]);
    below = children;
  }
  if (!containers.size) return tops;
  const inside = computeShare(...below);
  return selectLargest([
    ...below,
    ...tops.filter((top) => !containers.has(top) && computeShare(...below, top) >= inside + MIN_TOPIC_SHARE),
  ]);
}
