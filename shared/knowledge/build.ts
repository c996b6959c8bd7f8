import { rowColumns } from '../core/sparse-matrix.ts';
import { decodeStrings, encodeStrings } from '../core/strings.ts';
import { Problem } from '../core/problem.ts';
import { selectArticles } from './articles.ts';
import { type GraphStatistics, readGraph, computeStatistics, trimGraph } from './build-graph.ts';
import { buildPhrases } from './build-phrases.ts';
import type { Knowledge } from './knowledge.ts';
import { buildNeighbours } from './neighbours.ts';
import { withContentId } from './content-id.ts';
import type { Tables } from './tables.ts';
import { inferTopicMap, type MissingRoot, findRoots, type TopicMap } from './topic-map.ts';
import { computeReach } from './walk.ts';

export interface BuildOptions {
  name: string;
  topics?: TopicMap;
  /** Keeps only this many articles, the most linked. */
  maxArticles?: number;
  /** By default, a source is damped if its articles link to each other. */
  isDamped?: boolean;
}

export interface KnowledgeBuild {
  knowledge: Knowledge;
  statistics: GraphStatistics;
  /** The roots that the topic map names and the source lacks. */
  missing: MissingRoot[];
  /** How many articles are under no topic. */
  unplaced: number;
}

export async function buildKnowledge(tables: Tables, options: BuildOptions): Promise<KnowledgeBuild> {
  const articles = await selectArticles(tables, options.maxArticles);
  const whole = await readGraph(tables, articles);
  if (!whole.filed.index.length) throw new Problem(400, 'The source has no article that is in a category');
  const names = decodeStrings(whole.categories);
  const map = options.topics ?? inferTopicMap(whole, names);
  const { roots: found, missing } = findRoots(map, names);
  const { graph, roots } = trimGraph(whole, names, found);
  if (!graph.filed.index.length) {
    throw new Problem(400, 'No article of the source is under a root category that the topic map names');
  }
  const neighbours = await buildNeighbours(tables, articles);
  const content = {
    name: options.name,
    topics: Object.keys(map),
    roots,
    titles: encodeStrings(articles.titles),
    graph,
    reach: computeReach(graph, roots, 'B'),
    phrases: await buildPhrases(tables, articles),
    neighbours,
    isDamped: options.isDamped ?? neighbours.index.length > 0,
  };
  const unplaced = articles.titles.filter((_, article) => !rowColumns(graph.filed, article).length).length;
  return { knowledge: withContentId(content), statistics: computeStatistics(whole), missing, unplaced };
}
