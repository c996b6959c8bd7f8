import { Accumulator } from '../arrays/sparse.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';
import { type View, viewOf } from './view.ts';

/** What a text is about so far: every sense of every phrase in it, each weighted by how likely it is beforehand. */
export class Context {
  /** The sum of the weights. */
  total = 0;
  readonly #knowledge: Knowledge;
  readonly #view: View;
  /** The weighted sum of the articles' neighbours. */
  readonly #neighbours: Accumulator;
  /** The weighted sum of the articles' topics, each of length 1. */
  readonly #topics: Float64Array;

  constructor(knowledge: Knowledge) {
    this.#knowledge = knowledge;
    this.#view = viewOf(knowledge);
    this.#neighbours = new Accumulator(knowledge.neighbours.columns);
    this.#topics = new Float64Array(knowledge.topics.length);
  }

  add(article: number, weight: number): void {
    this.total += weight;
    this.#neighbours.addRow(this.#knowledge.neighbours, article, weight);
    const { weights, length } = this.#view.termOf(article);
    const topics = this.#topics;
    for (let topic = 0, scale = weight / (length || 1); topic < topics.length; topic++)
      topics[topic] += scale * weights[topic];
  }

  /** How closely the context's articles are linked with this one. */
  linksTo(article: number): number {
    return this.#neighbours.sums[article];
  }

  /** The sum of the cosines between an article's neighbours and those of the context's articles. */
  sharedNeighbours(article: number): number {
    const { start, index, value } = this.#knowledge.neighbours;
    const { sums } = this.#neighbours;
    let sum = 0;
    for (let i = start[article], end = start[article + 1]; i < end; i++) sum += value[i] * sums[index[i]];
    return sum;
  }

  /** The same for their topics. */
  sharedTopics(article: number): number {
    const { weights, length } = this.#view.termOf(article);
    const topics = this.#topics;
    let sum = 0;
    for (let topic = 0; topic < topics.length; topic++) sum += weights[topic] * topics[topic];
    return sum / (length || 1);
  }

  clear(): void {
    this.total = 0;
    this.#neighbours.clear();
    this.#topics.fill(0);
  }
}
