import type { Knowledge } from '../knowledge.ts';
import { type View, openView } from './view.ts';

/** How close an article is to a context, in three ways. */
export interface Relatedness {
  /** How closely the context's articles are linked with it. */
  links: number;
  /** The mean cosine of their neighbours with its own. */
  neighbours: number;
  /** The same for their topics. */
  topics: number;
}

/** The context for disambiguation: the likely senses of a text's phrases, weighted by their prior probability. */
export class LinkContext {
  readonly #knowledge: Knowledge;
  readonly #view: View;
  readonly #articles: number[] = [];
  /** The weighted sums of the articles' neighbours, and of their topics, each of length 1. */
  readonly #neighbours: Float64Array;
  readonly #topics: Float64Array;
  #total = 0;

  constructor(knowledge: Knowledge) {
    this.#knowledge = knowledge;
    this.#view = openView(knowledge);
    this.#neighbours = new Float64Array(knowledge.neighbours.columns);
    this.#topics = new Float64Array(knowledge.topics.length);
  }

  /** A negative weight takes an article out again. */
  add(article: number, weight: number): void {
    if (!weight) return;
    this.#articles.push(article);
    this.#total += weight;
    const [neighbours, topics] = [this.#neighbours, this.#topics];
    const { start, index, value } = this.#knowledge.neighbours;
    for (let i = start[article], end = start[article + 1]; i < end; i++) neighbours[index[i]] += weight * value[i];
    const { weights, length } = this.#view.getTopicVector(article);
    const scale = weight / (length || 1);
    for (let topic = 0; topic < topics.length; topic++) topics[topic] += scale * weights[topic];
  }

  /** `own` is the weight that the article itself has in the context, which does not count. */
  computeRelatedness(article: number, own: number): Relatedness {
    const [neighbours, topics] = [this.#neighbours, this.#topics];
    const { start, index, value } = this.#knowledge.neighbours;
    const { weights, length } = this.#view.getTopicVector(article);
    let sharedNeighbours = 0;
    let sharedTopics = 0;
    for (let i = start[article], end = start[article + 1]; i < end; i++)
      sharedNeighbours += value[i] * neighbours[index[i]];
    for (let topic = 0; topic < topics.length; topic++) sharedTopics += weights[topic] * topics[topic];
    const others = this.#total - own;
    return {
      links: Math.sqrt(Math.max(0, neighbours[article])),
      neighbours: Math.sqrt(Math.max(0, sharedNeighbours - own) / (others + 1)),
      topics: Math.max(0, sharedTopics / (length || 1) - own) / (others + 0.1),
    };
  }

  clear(): void {
    const neighbours = this.#neighbours;
    const { start, index } = this.#knowledge.neighbours;
    for (const article of this.#articles.splice(0)) {
      for (let i = start[article], end = start[article + 1]; i < end; i++) neighbours[index[i]] = 0;
    }
    this.#topics.fill(0);
    this.#total = 0;
  }
}
