// The content strategies on one core, and `text` beside Lucene's MoreLikeThis. Needs what lucene.ts needs.
//   node bench/text.ts [--resources N] [--seed N]      on generated data
//   node bench/text.ts CATALOGUE.csv QUERIES.csv       on tables with the columns title and text
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { parse } from 'csv-parse/sync';
import { printTable } from '../cli/output.ts';
import { buildDefaultKnowledge } from '../infra/default-knowledge.ts';
import { chunks } from '../shared/core/chunks.ts';
import { pack, unpack } from '../shared/core/pack.ts';
import { decodeStrings, Numbering } from '../shared/core/strings.ts';
import { assemble } from '../shared/domain/assemble.ts';
import type { Knowledge } from '../shared/knowledge/knowledge.ts';
import { createLazyModel } from '../shared/model/model.ts';
import { resourcesArtifact } from '../shared/model/names.ts';
import { EVERYTHING, Shortlist } from '../shared/recommend/query/shortlist.ts';
import { computePercentiles } from '../shared/core/statistics.ts';
import { CONTENT_ARTIFACTS } from '../shared/recommend/content/search.ts';
import { content } from '../shared/recommend/strategies/content.ts';
import { fingerprint } from '../shared/recommend/strategies/fingerprint.ts';
import { text } from '../shared/recommend/strategies/text.ts';
import { buildQuery } from '../shared/recommend/query/build-query.ts';
import type { Strategy } from '../shared/recommend/query/strategy.ts';
import { generate, TARGET } from './generate.ts';
import { ROUNDS, runPeer } from './lucene.ts';
import { measureCpuMs, measureSeconds } from './timed.ts';

/** Each text is one line. */
interface Texts {
  catalogue: string[];
  sets: Record<string, string[]>;
}

const LIMIT = 10;
const [TITLES, TEXTS, RECALLED] = [300, 100, 15];
/** A generated text is this many titles, about 200 words. */
const TITLES_PER_TEXT = 30;

/**
 * A catalogue of titles with their tags, and the titles of further resources as queries. The generator's made-up words
 * are replaced by words of the knowledge base.
 */
function generateTexts(size: number, seed: number, { phrases }: Knowledge): Texts {
  const world = generate({ assignments: 10 * size, resources: size + TEXTS * TITLES_PER_TEXT, seed });
  const [real, numbers] = [decodeStrings(phrases.words).filter((word) => /^[a-z]{4,}$/.test(word)), new Numbering()];
  const formatLine = (words: string[]): string => words.map((word) => real[numbers.intern(word)] ?? word).join(' ');
  const lines = Array.from(world.resources(), ({ title = '', tags = [] }, i) =>
    formatLine(title.split(' ').concat(i < size ? tags : [])),
  );
  const asked = lines.splice(size);
  const texts = Array.from(chunks(asked, TITLES_PER_TEXT), (titles) => titles.join('. '));
  return { catalogue: lines, sets: { titles: asked.slice(0, TITLES), texts } };
}

function readTexts(cataloguePath: string, queriesPath: string): Texts {
  type Row = { title: string; text: string };
  const read = (path: string): Row[] => parse<Row>(readFileSync(path), { columns: true });
  const joinFields = (row: Row): string => `${row.title}. ${row.text}`.replaceAll(/\s+/g, ' ');
  const asked = read(queriesPath);
  return {
    catalogue: read(cataloguePath).map(joinFields),
    sets: { titles: asked.map(({ title }) => title), texts: asked.map(joinFields) },
  };
}

const { values, positionals } = parseArgs({
  options: { resources: { type: 'string', default: '1000000' }, seed: { type: 'string', default: '2' } },
  allowPositionals: true,
});
const knowledge = unpack<Knowledge>(await buildDefaultKnowledge());
const { catalogue, sets } = positionals.length
  ? readTexts(positionals[0], positionals[1])
  : generateTexts(Number(values.resources), Number(values.seed), knowledge);
const resources = catalogue.map((line, i) => ({ system: TARGET, id: `${i}`, text: line, added: 0 }));
const model = createLazyModel(assemble([{ name: TARGET, private: false }], [], resources), async () => knowledge);

const artifacts = [];
for (const artifact of CONTENT_ARTIFACTS) {
  const build = (): Promise<unknown> => model.artifact<unknown>(artifact, TARGET);
  artifacts.push([artifact.name, (await measureCpuMs(build)) / 1000, pack(await build()).length / 1e6]);
}
console.log(`Building for ${catalogue.length.toLocaleString('en')} resources`);
printTable(['artifact', 'CPU s', 'MB'], artifacts);

const ids = await model.artifact(resourcesArtifact, TARGET);
const empty = await buildQuery(model, { system: TARGET, kind: 'resources' }, new Map());

async function findScores(strategy: Strategy, query: string, selection = EVERYTHING): Promise<number[]> {
  const shortlist = new Shortlist(ids, LIMIT, 0, selection);
  await strategy(model, { ...empty, text: query }, shortlist);
  return shortlist.entries().map(({ score }) => score);
}

/** Recall of the exact top 10, which comes from an exhaustive search that names every resource as a candidate. */
async function measureRecall(strategy: Strategy, queries: string[]): Promise<number> {
  const everyone = { ...EVERYTHING, candidates: [...catalogue.keys()] };
  let [found, wanted] = [0, 0];
  for (const query of queries.slice(0, RECALLED)) {
    const exact = await findScores(strategy, query, everyone);
    found += (await findScores(strategy, query)).filter((score) => score >= exact.at(-1)!).length;
    wanted += exact.length;
  }
  return found / wanted;
}

/** The best round's CPU time a query, then the median and 99th percentile of the last round's elapsed times. */
async function measure(strategy: Strategy, queries: string[]): Promise<number[]> {
  const elapsed: number[] = [];
  let [best, found] = [Infinity, 0];
  const round = async (): Promise<void> => {
    for (const [i, query] of queries.entries()) {
      elapsed[i] = 1000 * (await measureSeconds(async () => (found += (await findScores(strategy, query)).length)));
    }
  };
  for (let i = 0; i < ROUNDS; i++) best = Math.min(best, await measureCpuMs(round));
  assert(found > (ROUNDS * queries.length * LIMIT) / 2, 'The queries find too little');
  const percentiles = computePercentiles(elapsed);
  return [best / queries.length, percentiles[50], percentiles[99]];
}

const files = Object.entries({ resources: catalogue, ...sets }).map(([name, lines]) => [name, lines.join('\n')]);
const lucene = runPeer('TextPeer', Object.fromEntries(files), [`${ROUNDS}`, ...Object.keys(sets)]);
const [calls, beside] = [[], []] as (string | number)[][][];
for (const [set, [name, queries]] of Object.entries(sets).entries()) {
  for (const [label, strategy] of Object.entries({ text, fingerprint, content })) {
    const times = await measure(strategy, queries);
    calls.push([label, name, ...times, await measureRecall(strategy, queries)]);
    if (strategy === text) beside.push([name, times[0], ...lucene[set], Math.min(...lucene[set]) / times[0]]);
  }
}
console.log('Milliseconds a call, and the share of the exact top 10 that is found');
printTable(['strategy', 'queries', 'mean CPU', 'median', '99th percentile', 'recall'], calls);
console.log('Beside MoreLikeThis, in CPU milliseconds a call');
printTable(['queries', 'text', 'Lucene, exhaustive', 'Lucene, WAND', 'times Lucene'], beside);
