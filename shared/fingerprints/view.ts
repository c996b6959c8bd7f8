import { columnsOf } from '../arrays/sparse.ts';
import { stringAt } from '../arrays/strings.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';
import { type Reach, reachOf, type Walk } from '../knowledge/walk.ts';
import { Problem } from '../problem.ts';

export interface ViewOptions {
  /** B by default. */
  walk?: Walk;
  /** A topic to break down into the subcategories of its roots. */
  within?: string;
}

/** The topics that a fingerprint is over, and the walks from them. */
export interface View {
  topics: string[];
  reach: Reach;
}

const views = new WeakMap<Knowledge, Map<string, View>>();

export function viewOf(knowledge: Knowledge, { walk = 'B', within }: ViewOptions = {}): View {
  if (walk === 'B' && within === undefined) return knowledge;
  if (!views.has(knowledge)) views.set(knowledge, new Map());
  const made = views.get(knowledge)!;
  const key = JSON.stringify([walk, within]);
  if (!made.has(key)) {
    const { topics, graph, roots } = knowledge;
    made.set(
      key,
      within === undefined ? { topics, reach: reachOf(graph, roots, walk) } : breakdown(knowledge, walk, within),
    );
  }
  return made.get(key)!;
}

/** Section 5.2.1 of Kawase et al.: the same walk from a topic's subcategories, inside what the topic reaches. */
function breakdown(knowledge: Knowledge, walk: Walk, within: string): View {
  const { topics, graph, roots } = knowledge;
  const topic = topics.indexOf(within);
  if (topic < 0) {
    const message = `${knowledge.name} has no topic named ${JSON.stringify(within)}. Its topics are ${topics.join(', ')}.`;
    throw new Problem(400, message, { field: 'within' });
  }
  const { distances } = viewOf(knowledge, { walk }).reach;
  const isBelowRoots = (category: number): boolean => distances[category * topics.length + topic] > 1;
  const children = new Set(roots[topic].flatMap((root) => [...columnsOf(graph.subcategories, root)]));
  const subtopics = [...children].filter(isBelowRoots);
  return {
    topics: subtopics.map((category) => stringAt(graph.categories, category)),
    reach: reachOf(
      graph,
      subtopics.map((category) => [category]),
      walk,
      isBelowRoots,
    ),
  };
}
