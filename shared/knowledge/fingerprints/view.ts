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
  /** Whether an entity's term is blended with its neighbours' and damped, as by default. False is the paper's method. */
  related?: boolean;
}

/** The topics that a fingerprint is over. */
export interface View {
  topics: string[];
  termOf(article: number): Term;
}

/** What one mention of an article adds to each topic, and the length of that vector. */
export interface Term {
  readonly weights: Float64Array;
  readonly length: number;
}

/** What a neighbour counts for beside the entity, times its closeness. */
const NEIGHBOUR_WEIGHT = 0.1;
/** Fewer links than this say more about an editor than about a subject. */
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
    const { topics, reach } = within === undefined ? walked(knowledge, walk) : breakdown(knowledge, walk, within);
    const cache = new Map<number, Term>();
    made.set(key, {
      topics,
      termOf(article) {
        let term = cache.get(article);
        if (term) return term;
        if (cache.size * topics.length > MAX_CACHED_WEIGHTS) cache.clear();
        const weights =
          related && knowledge.isDamped ? blend(knowledge, reach, article) : termIn(knowledge, reach, article);
        cache.set(article, (term = { weights, length: Math.hypot(...weights) }));
        return term;
      },
    });
  }
  return made.get(key)!;
}

function termIn({ graph }: Knowledge, reach: Reach, article: number): Float64Array {
  return addArticle(new Float64Array(reach.shares.length), graph, reach, article, 1);
}

/**
 * The weighted mean of an article's term and its neighbours', scaled to the square root of its sum: an article in ten
 * categories says more than one in a single category, but not ten times as much.
 */
function blend(knowledge: Knowledge, reach: Reach, article: number): Float64Array {
  const weights = termIn(knowledge, reach, article);
  const neighbours = readRow(knowledge.neighbours, article);
  let articles = 1;
  for (const [other, closeness] of neighbours.size < MIN_NEIGHBOURS ? [] : neighbours) {
    addArticle(weights, knowledge.graph, reach, other, NEIGHBOUR_WEIGHT * closeness);
    articles += NEIGHBOUR_WEIGHT * closeness;
  }
  const scale = Math.sqrt(articles * weights.reduce((sum, weight) => sum + weight, 0));
  return weights.map((weight) => weight && weight / scale);
}

interface Walked {
  topics: string[];
  reach: Reach;
}

function walked({ topics, graph, roots, reach }: Knowledge, walk: Walk): Walked {
  return { topics, reach: walk === 'B' ? reach : computeReach(graph, roots, walk) };
}

/** Section 5.2.1 of Kawase et al.: the same walk from a topic's subcategories, inside what the topic reaches. */
function breakdown(knowledge: Knowledge, walk: Walk, within: string): Walked {
  const { name, topics, graph, roots } = knowledge;
  const topic = topics.findIndex((known) => known.toLowerCase() === within.toLowerCase());
  if (topic < 0) {
    const message = `${name} has no topic named ${JSON.stringify(within)}. Its topics are ${topics.join(', ')}.`;
    throw new Problem(400, message, { field: 'within' });
  }
  const { distances } = walked(knowledge, walk).reach;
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
