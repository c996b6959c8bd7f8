// Precision and recall of entity linking, and accuracy of a fingerprint's top topic, on labelled data.
//   node bench/knowledge-quality.ts FOLDER
// FOLDER holds the tables simplewiki-2007/ and the sets in gold/, which docs/fingerprints.md names.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openTables } from '../cli/knowledge/folder.ts';
import { printTable } from '../cli/output.ts';
import { hashText } from '../shared/core/hash.ts';
import { computeFingerprint } from '../shared/knowledge/fingerprints/fingerprint.ts';
import { selectConfidentLinks, linkEntities } from '../shared/knowledge/fingerprints/link.ts';
import { selectArticles } from '../shared/knowledge/articles.ts';
import { buildKnowledge } from '../shared/knowledge/build.ts';
import { measureAccuracy } from '../shared/analytics/knowledge-check/measures.ts';
import { WALKS } from '../shared/contract/choices.ts';
import vitalTopics from './vital-topics.json' with { type: 'json' };

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Usage: node bench/knowledge-quality.ts FOLDER');
const readLines = (name: string): string[] =>
  readFileSync(join(folder, 'gold', name), 'utf8')
    .trim()
    .split('\n');

const tables = openTables(join(folder, 'simplewiki-2007'));
const { numbers } = await selectArticles(tables);
const { knowledge } = await buildKnowledge(tables, { name: 'vital', topics: vitalTopics });

const { knowledge: usual } = await buildKnowledge(tables, {
  name: 'usual',
  topics: JSON.parse(readFileSync(join(folder, 'simplewiki-2007/topics.json'), 'utf8')),
});
printTable(
  ['set', 'texts', 'links', 'precision', 'recall'],
  ['aquaint', 'meij-tweets'].map((set) => {
    const rows = readLines(`${set}.jsonl`).map((line) => JSON.parse(line) as { text: string; entities: string[] });
    const { texts, links, precision, recall } = measureAccuracy(
      rows.map(({ text, entities }) => [
        new Set(selectConfidentLinks(linkEntities(usual, { text })).map(({ article }) => article)),
        new Set(entities.flatMap((title) => numbers.get(title) ?? [])),
      ]),
    );
    return [set, texts, links, precision, recall];
  }),
);

// The topic map was written while looking at the errors among the titles with an even hash.
const known = readLines('vital-articles.tsv')
  .map((line) => line.split('\t'))
  .filter(([title]) => numbers.has(title));
const sets = [known, ...[0, 1].map((half) => known.filter(([title]) => hashText(title) % 2 === half))];
const variants = WALKS.flatMap((walk) => [true, false].map((related) => ({ walk, related })));
printTable(
  ['walk', 'related', ...['all', 'seen', 'unseen'].map((name, i) => `${name} (${sets[i].length} titles)`)],
  variants.map((variant) => {
    const isRight = ([text, label]: string[]): boolean => {
      const weights = computeFingerprint(knowledge, { text }, variant);
      return !!weights && knowledge.topics[weights.indexOf(Math.max(...weights))] === label;
    };
    return [variant.walk, variant.related, ...sets.map((set) => set.filter(isRight).length / set.length)];
  }),
);
