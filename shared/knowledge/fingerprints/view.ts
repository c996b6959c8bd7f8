import { rowColumns, readRow } from '../../core/sparse-matrix.ts';
import { stringAt } from '../../core/strings.ts';
import type { Knowledge } from '../knowledge.ts';
import { addArticle, type Reach, computeReach } from '../walk.ts';
import type { Walk } from '../../contract/choices.ts';
import { Problem } from '../../core/problem.ts';

export interface ViewOptions {
  /** B by default. */
  walk?: Walk;
  /** A topic to break down into the subcategories of its roots. */
  within?: string;
  /** Whether an entity's weights are blended with its neighbours' and damped, as by default. False is as in the paper. */
  related?: boolean;
}

/** The topics of a fingerprint under some options, and each article's weights for them. */
export interface View {
  topics: string[];
  getTopicVector(article: number): TopicVector;
}

/** What one mention of an article adds to each topic, and the length of that vector. */
export interface TopicVector {
  readonly weights: Float64Array;
  readonly length: number;
}

/** A neighbour's weight relative to the entity's, before it is multiplied by their closeness. */
const NEIGHBOUR_WEIGHT = 0.1;
/** An article with fewer neighbours is not blended with them, as they are too noisy. */
const MIN_NEIGHBOURS = 5;
const MAX_CACHED_VIEWS = 64;
const MAX_CACHED_WEIGHTS = 1_000_000;

const views = new WeakMap<Knowledge, Map<string, View>>();

export function openView(knowledge: Knowledge, { walk = 'B', within, related = true }: ViewOptions = {}): View {
  if (!views.has(knowledge)) views.set(knowledge, new Map());
  const made = views.get(knowledge)!;
  const key = `${walk}${related}${within === undefined ? '' : ` ${within}`}`;
  if (!made.has(key)) {
    if (made.size === MAX_CACHED_VIEWS) made.clear();
    const { topics, reach } =
      within === undefined ? walkTopics(knowledge, walk) : walkSubtopics(knowledge, walk, within);
    const cache = new Map<number, TopicVector>();
    made.set(key, {
      topics,
      getTopicVector(article) {
        let vector = cache.get(article);
        if (vector) return vector;
        if (cache.size * topics.length > MAX_CACHED_WEIGHTS) cache.clear();
        const weights =
          related && knowledge.isDamped
            ? blendWithNeighbours(knowledge, reach, article)
            : computeWeights(knowledge, reach, article);
        cache.set(article, (vector = { weights, length: Math.hypot(...weights) }));
        return vector;
      },
    });
  }
  return made.get(key)!;
}

function computeWeights({ graph }: Knowledge, reach: Reach, article: number): Float64Array {
  return addArticle(new Float64Array(reach.shares.length), graph, reach, article, 1);
}

/**
 * The weighted mean of an article's weights and its neighbours', scaled to the square root of its sum: an article in ten
 * categories says more than one in a single category, but not ten times as much.
 */
function blendWithNeighbours(knowledge: Knowledge, reach: Reach, article: number): Float64Array {
  const weights = computeWeights(knowledge, reach, article);
  const neighbours = readRow(knowledge.neighbours, article);
  let articles = 1;
  for (const [other, closeness] of neighbours.size < MIN_NEIGHBOURS ? [] : neighbours) {
    addArticle(weights, knowledge.graph, reach, other, NEIGHBOUR_WEIGHT * closeness);
    articles += NEIGHBOUR_WEIGHT * closeness;
  }
  const scale = Math.sqrt(articles * weights.reduce((sum, weight) => sum + weight, 0));
  return weights.map((weight) => weight && weight / scale);
}

interface TopicReach {
  topics: string[];
  reach: Reach;
}

function walkTopics({ topics, graph, roots, reach }: Knowledge, walk: Walk): TopicReach {
  return { topics, reach: walk === 'B' ? reach : computeReach(graph, roots, walk) };
}

/** Section 5.2.1 of Kawase et al.: the same walk from a topic's subcategories, inside what the topic reaches. */
function walkSubtopics(knowledge: Knowledge, walk: Walk, within: string): TopicReach {
  const { name, topics, graph, roots } = knowledge;
  const topic = topics.findIndex((known) => known.toLowerCase() === within.toLowerCase());
  if (topic < 0) {
    const message = `${name} has no topic named ${JSON.stringify(within)}. Its topics are ${topics.join(', ')}.`;
    throw new Problem(400, message, { field: 'within' });
  }
  const { distances } = walkTopics(knowledge, walk).reach;
  const isBelowRoots = (category: number): boolean => distances[category * topics.length + topic] > 1;
  const children = new Set(roots[topic].flatMap((root) => [...rowColumns(graph.subcategories, root)]));
  const subtopics = [...children].filter(isBelowRoots);
  return {
    topics: subtopics.map((category) => stringAt(graph.categories, category)),
    reach: computeReach(
      graph,
      subtopics.map((category) => [category]),
      walk,
      isBelowRoots,
    ),
  };
}
