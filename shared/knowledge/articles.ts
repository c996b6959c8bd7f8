import { hashText } from '../core/hash.ts';
import type { Tables } from './tables.ts';

/** The articles that a knowledge base keeps. */
export interface Articles {
  titles: string[];
  /** By title, or by the title of a redirect. */
  numbers: Map<string, number>;
  /** How many there may be. */
  limit: number;
}

/** Links are counted by a hash of their target, so that memory does not grow with the titles that are dropped. */
const COUNTERS = 2 ** 26;
const MAX_REDIRECT_HOPS = 3;

/** The `limit` most linked articles that are in a category, without disambiguation pages. */
export async function selectArticles(tables: Tables, limit = Infinity): Promise<Articles> {
  const excluded = new Set<string>();
  for await (const [title] of tables.disambiguations()) excluded.add(title);
  const all = new Set<string>();
  for await (const [title] of tables.articles()) if (!excluded.has(title)) all.add(title);
  const titles = (all.size > limit ? await selectMostLinked(tables, [...all], limit) : [...all]).sort();

  const numbers = new Map(titles.map((title, article) => [title, article]));
  for (let hop = 0, known = 0; hop < MAX_REDIRECT_HOPS && known < numbers.size; hop++) {
    known = numbers.size;
    for await (const [from, to] of tables.redirects()) {
      if (numbers.has(to) && !numbers.has(from)) numbers.set(from, numbers.get(to)!);
    }
  }
  return { titles, numbers, limit };
}

async function selectMostLinked(tables: Tables, titles: string[], limit: number): Promise<string[]> {
  const links = new Uint32Array(COUNTERS);
  const hashTitle = (title: string): number => hashText(title) % COUNTERS;
  for await (const [, article, count] of tables.anchors()) links[hashTitle(article)] += count;
  for await (const { mentions } of tables.texts()) for (const [, , article] of mentions) links[hashTitle(article)]++;
  for await (const [from, to] of tables.redirects()) links[hashTitle(to)] += links[hashTitle(from)];
  const counts = Uint32Array.from(titles, (title) => links[hashTitle(title)]);
  const order = counts.map((_, i) => i).sort((a, b) => counts[b] - counts[a] || a - b);
  return Array.from(order.subarray(0, limit), (i) => titles[i]);
}
