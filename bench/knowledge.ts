// Measures the linker and the fingerprints: node bench/knowledge.ts WIKIPEDIA
// WIKIPEDIA is a folder with the tables simplewiki-2007/ and the labelled sets gold/. docs/knowledge.md names them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderTables } from '../cli/knowledge/folder.ts';
import { pack, unpack } from '../shared/arrays/pack.ts';
import { fingerprintOf } from '../shared/fingerprints/fingerprint.ts';
import { confidentLinks, linksOf } from '../shared/fingerprints/link.ts';
import { selectArticles } from '../shared/knowledge/articles.ts';
import { buildKnowledge } from '../shared/knowledge/build.ts';
import { accuracyOf } from '../shared/knowledge/check/measures.ts';
import type { Knowledge } from '../shared/knowledge/knowledge.ts';
import type { TopicMap } from '../shared/knowledge/topic-map.ts';
import vitalTopics from './vital-topics.json' with { type: 'json' };

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Usage: node bench/knowledge.ts WIKIPEDIA');
const read = (path: string): string => readFileSync(join(folder, path), 'utf8');
const linesOf = (path: string): string[] => read(path).trim().split('\n');

/** In seconds of processor time. */
async function timed<T>(work: () => T | Promise<T>): Promise<[result: T, seconds: number]> {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return [result, (user + system) / 1e6];
}

const tables = folderTables(join(folder, 'simplewiki-2007'));
const topics = JSON.parse(read('simplewiki-2007/topics.json')) as TopicMap;
const [built, buildSeconds] = await timed(() => buildKnowledge(tables, { name: 'simplewiki', topics }));
const bytes = pack(built.knowledge);
const [knowledge, loadSeconds] = await timed(() => unpack<Knowledge>(bytes));
const texts = await Array.fromAsync(tables.texts(), ({ text }) => text);
const megabytes = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0) / 1e6;
const [, seconds] = await timed(() => texts.forEach((text) => fingerprintOf(knowledge, { text })));
console.table({
  bytes: bytes.length,
  buildSeconds,
  loadMs: 1000 * loadSeconds,
  megabytesPerSecond: megabytes / seconds,
});

const { numbers } = await selectArticles(tables);
const gold = ['aquaint', 'meij-tweets'].map((set) => {
  const rows = linesOf(`gold/${set}.jsonl`).map((line) => JSON.parse(line) as { text: string; entities: string[] });
  const pairs = rows.map(({ text, entities }): [Set<number>, Set<number>] => [
    new Set(confidentLinks(linksOf(knowledge, { text })).map(({ article }) => article)),
    new Set(entities.flatMap((title) => numbers.get(title) ?? [])),
  ]);
  return { set, ...accuracyOf(pairs) };
});
console.table(gold);

const { knowledge: vital } = await buildKnowledge(tables, { name: 'vital', topics: vitalTopics });
const known = linesOf('gold/vital-articles.tsv')
  .map((line) => line.split('\t'))
  .filter(([title]) => numbers.has(title));
const ways = (['A', 'B'] as const).flatMap((walk) => [true, false].map((related) => ({ walk, related })));
console.table(
  ways.map((options) => {
    const right = known.filter(([title, label]) => {
      const weights = fingerprintOf(vital, { text: title }, options);
      return weights && vital.topics[weights.indexOf(Math.max(...weights))] === label;
    });
    return { ...options, titles: known.length, topTopicRight: right.length / known.length };
  }),
);
