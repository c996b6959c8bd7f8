// The content strategies on one core, and `text` beside Lucene's MoreLikeThis. Needs what lucene.ts needs.
//   node bench/text.ts [--resources N] [--seed N]      on generated data
//   node bench/text.ts CATALOGUE.csv QUERIES.csv       on tables with the columns title and text
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { parse } from 'csv-parse/sync';
import { defaultKnowledge } from '../infra/default-knowledge.ts';
import { chunks } from '../shared/arrays/chunks.ts';
import { unpack } from '../shared/arrays/pack.ts';
import { assemble } from '../shared/folksonomy/assemble.ts';
import type { Knowledge } from '../shared/knowledge/knowledge.ts';
import { sourceOf } from '../shared/model/model.ts';
import { resourcesPart } from '../shared/model/names.ts';
import { Shortlist } from '../shared/ranking/shortlist.ts';
import { content, CONTENT_PARTS } from '../shared/strategies/content/content.ts';
import { fingerprint } from '../shared/strategies/content/fingerprint.ts';
import { text } from '../shared/strategies/content/text.ts';
import { queryOf } from '../shared/strategies/query.ts';
import type { Strategy } from '../shared/strategies/strategy.ts';
import { generate, TARGET } from './generate.ts';
import { ROUNDS, runPeer } from './lucene.ts';

const [QUERIES, LIMIT] = [1000, 10];
/** A generated text is this many titles, about 200 words. */
const TITLES_PER_TEXT = 30;

export interface TextFigures {
  queries: string;
  /** CPU milliseconds a query. */
  text: number;
  luceneExhaustive: number;
  luceneWand: number;
  timesLucene: number;
  fingerprint: number;
  content: number;
}

/** Each text is one line. `build` is in CPU milliseconds, by part. */
export async function benchText(
  catalogue: string[],
  sets: Record<string, string[]>,
): Promise<{ build: Record<string, number>; queries: TextFigures[] }> {
  const knowledge = unpack<Knowledge>(await defaultKnowledge());
  const resources = catalogue.map((line, i) => ({ system: TARGET, id: `${i}`, text: line, added: 0 }));
  const source = sourceOf(assemble([{ name: TARGET, private: false }], [], resources), async () => knowledge);
  const build: Record<string, number> = {};
  for (const part of CONTENT_PARTS) build[part.name] = await cpuTimeOf(() => source.part<unknown>(part, TARGET));

  const ids = await source.part(resourcesPart, TARGET);
  const empty = await queryOf(source, { system: TARGET, kind: 'resources' }, new Map());
  async function time(strategy: Strategy, queries: string[]): Promise<number> {
    let [best, found] = [Infinity, 0];
    const round = async (): Promise<void> => {
      for (const query of queries) {
        const shortlist = new Shortlist(ids, LIMIT, 0);
        await strategy(source, { ...empty, text: query }, shortlist);
        found += shortlist.entries().length;
      }
    };
    for (let i = 0; i < ROUNDS; i++) best = Math.min(best, await cpuTimeOf(round));
    assert(strategy !== text || found > (ROUNDS * queries.length * LIMIT) / 2, 'The queries find too little');
    return best / queries.length;
  }

  const files = Object.entries({ resources: catalogue, ...sets }).map(([name, lines]) => [name, lines.join('\n')]);
  const lucene = runPeer('TextPeer', Object.fromEntries(files), [`${ROUNDS}`, ...Object.keys(sets)]);
  const queries: TextFigures[] = [];
  for (const [set, [name, lines]] of Object.entries(sets).entries()) {
    const [luceneExhaustive, luceneWand] = lucene[set];
    const own = await time(text, lines);
    queries.push({
      queries: name,
      text: own,
      luceneExhaustive,
      luceneWand,
      timesLucene: Math.min(luceneExhaustive, luceneWand) / own,
      fingerprint: await time(fingerprint, lines.slice(0, QUERIES / 5)),
      content: await time(content, lines.slice(0, QUERIES / 5)),
    });
  }
  return { build, queries };
}

async function cpuTimeOf(work: () => Promise<unknown>): Promise<number> {
  const before = process.threadCpuUsage();
  await work();
  const { user, system } = process.threadCpuUsage(before);
  return (user + system) / 1000;
}

/** A catalogue of titles with their tags, asked with the titles of further resources. */
export function generatedTexts(size: number, seed: number): Parameters<typeof benchText> {
  const world = generate({ assignments: 10 * size, resources: size + QUERIES * TITLES_PER_TEXT, seed });
  const catalogue = Array.from(world.resources().take(size), ({ title, tags = [] }) => `${title} ${tags.join(' ')}`);
  const asked = Array.from(world.resources().drop(size), ({ title = '' }) => title);
  const texts = Array.from(chunks(asked, TITLES_PER_TEXT), (titles) => titles.join('. '));
  return [catalogue, { titles: asked.slice(0, QUERIES), texts }];
}

export function textsIn(cataloguePath: string, queriesPath: string): Parameters<typeof benchText> {
  type Row = { title: string; text: string };
  const read = (path: string): Row[] => parse<Row>(readFileSync(path), { columns: true });
  const lineOf = (row: Row): string => `${row.title}. ${row.text}`.replaceAll(/\s+/g, ' ');
  const asked = read(queriesPath).slice(0, QUERIES);
  return [read(cataloguePath).map(lineOf), { titles: asked.map(({ title }) => title), texts: asked.map(lineOf) }];
}

if (import.meta.main) {
  const { values, positionals } = parseArgs({
    options: { resources: { type: 'string', default: '1000000' }, seed: { type: 'string', default: '2' } },
    allowPositionals: true,
  });
  const [cataloguePath, queriesPath] = positionals;
  const { build, queries } = await benchText(
    ...(queriesPath
      ? textsIn(cataloguePath, queriesPath)
      : generatedTexts(Number(values.resources), Number(values.seed))),
  );
  console.table([build]);
  console.table(queries);
}
