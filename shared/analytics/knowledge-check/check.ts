import { rowColumns } from '../../core/sparse-matrix.ts';
import {
  type Entities,
  weighLinks,
  type Fingerprint,
  fingerprintEntities,
} from '../../knowledge/fingerprints/fingerprint.ts';
import { selectConfidentLinks, linkEntities } from '../../knowledge/fingerprints/link.ts';
import { selectArticles } from '../../knowledge/articles.ts';
import { buildKnowledge, type BuildOptions } from '../../knowledge/build.ts';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Tables } from '../../knowledge/tables.ts';
import { computeDistances } from '../../knowledge/walk.ts';
import { type Walk, WALKS } from '../../contract/choices.ts';
import { holdOut } from './hold-out.ts';
import {
  type Accuracy,
  measureAccuracy,
  countConfusions,
  type Ranks,
  rankTopics,
  type Similarity,
  measureSimilarity,
} from './measures.ts';

/** Section 4 of Kawase et al., for one walk. */
export interface WalkCheck {
  /** Table 2: articles that are in a root category. */
  roots: Ranks;
  /** Table 3: articles that are in a subcategory of one. */
  subcategories: Ranks;
  /** Table 4: for all depths, and then for each. */
  similarity: (Similarity & { depth?: number })[];
  /** Figure 2: by topic, the mean fingerprint of the articles in its roots; null where there are none. */
  confusion: (number[] | null)[];
}

export interface Check {
  knowledge: string;
  topics: string[];
  heldOut: number;
  /** Null when the texts have no links. */
  linking: Accuracy | null;
  walks: Record<Walk, WalkCheck>;
}

interface Sample {
  article: number;
  entities: Entities;
  /** Whether it has the content that Table 4 asks for. */
  isLong: boolean;
}

const MIN_LENGTH = 1000;
const DEEPEST = 11;

export async function checkKnowledge(tables: Tables, options: BuildOptions): Promise<Check> {
  const { held, rest } = await holdOut(tables);
  const { knowledge } = await buildKnowledge(rest, options);
  const { numbers } = await selectArticles(rest, options.maxArticles);
  const samples: Sample[] = [];
  const linked: [found: Set<number>, wanted: Set<number>][] = [];
  for (const { title, text, mentions } of held) {
    const article = numbers.get(title);
    if (article === undefined) continue;
    // A link to the article itself would leak its categories.
    const links = linkEntities(knowledge, { text }).filter((link) => link.article !== article);
    samples.push({ article, entities: weighLinks(links), isLong: text.length >= MIN_LENGTH });
    const named = mentions.filter(([start, end]) => /\p{L}/u.test(text.slice(start, end)));
    const wanted = new Set(
      named.flatMap(([, , target]) => numbers.get(target) ?? []).filter((other) => other !== article),
    );
    if (mentions.length) linked.push([new Set(selectConfidentLinks(links).map((link) => link.article)), wanted]);
  }
  return {
    knowledge: knowledge.name,
    topics: knowledge.topics,
    heldOut: samples.length,
    linking: linked.length ? measureAccuracy(linked) : null,
    walks: Object.fromEntries(WALKS.map((walk) => [walk, checkWalk(knowledge, samples, walk)])) as Check['walks'],
  };
}

function checkWalk(knowledge: Knowledge, samples: readonly Sample[], walk: Walk): WalkCheck {
  const { graph, roots, topics, reach } = knowledge;
  // An article is among its neighbours' neighbours, so they would leak its categories too.
  const fingerprint = (entities: Entities): Fingerprint | undefined =>
    fingerprintEntities(knowledge, entities, { walk, related: false });
  const depths = computeDistances(graph.subcategories, roots.flat());
  const articles = samples.map(({ article, entities, isLong }) => {
    const categories = [...rowColumns(graph.filed, article)];
    const topicsAt = (depth: number): number[] =>
      [...topics.keys()].filter((topic) =>
        categories.some((c) => depths[c] === depth && reach.distances[c * topics.length + topic] === depth),
      );
    return {
      found: fingerprint(entities),
      own: isLong ? fingerprint(new Map([[article, 1]])) : undefined,
      depth: Math.min(DEEPEST, ...categories.map((category) => depths[category] + 1)),
      topics: [topicsAt(1), topicsAt(2)],
    };
  });
  const [inRoots, inSubcategories] = [0, 1].map((level) =>
    articles.map(({ found, topics: right }) => ({ found, right: right[level] })).filter(({ right }) => right.length),
  );
  const pairs = articles.flatMap(({ found, own, depth }) => (found && own ? [{ found, own, depth }] : []));
  const byDepth = [...Map.groupBy(pairs, ({ depth }) => depth)].sort((a, b) => a[0] - b[0]);
  return {
    roots: rankTopics(inRoots, topics.length),
    subcategories: rankTopics(inSubcategories, topics.length),
    similarity: pairs.length
      ? [
          measureSimilarity(pairs, pairs),
          ...byDepth.map(([depth, group]) => ({ depth, ...measureSimilarity(group, pairs) })),
        ]
      : [],
    confusion: countConfusions(inRoots, topics.length),
  };
}
