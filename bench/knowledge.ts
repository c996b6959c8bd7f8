// Building, loading and using a knowledge base, on one core.
//   node bench/knowledge.ts [--articles N] [--seed N]      on a generated dump
//   node bench/knowledge.ts SOURCE                         on a dump, or a folder of tables with texts
import { mkdtempDisposable, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { withTables } from '../cli/knowledge/source.ts';
import { printTable } from '../cli/output.ts';
import { buildDefaultKnowledge } from '../infra/default-knowledge.ts';
import { seededRandom } from '../shared/core/hash.ts';
import { pack, unpack } from '../shared/core/pack.ts';
import { computeFingerprint } from '../shared/knowledge/fingerprints/fingerprint.ts';
import type { TaggedText } from '../shared/knowledge/fingerprints/link.ts';
import { buildKnowledge } from '../shared/knowledge/build.ts';
import type { Knowledge } from '../shared/knowledge/knowledge.ts';
import { makeWord } from './generate.ts';
import { measureTime } from './timed.ts';

const [TOPICS, WORDS_PER_TEXT, LINK_SHARE] = [23, 200, 0.06];

/** Words and links follow Zipf's law, and categories have two parents. As in a real wiki, an eighth of the words name an article. */
function* generateDump(articles: number, seed: number): Generator<string> {
  const random = seededRandom(seed);
  const zipf = (size: number): number => Math.floor(size ** random()) - 1;
  const makeTitle = (article: number): string =>
    `${makeWord(200 + 4 * article)}${article % 2 ? ` ${makeWord(article % 997)}` : ''}`;
  const drawCategories = (size: number): string =>
    [0, 1].map(() => `[[Category:C${1 + Math.floor(random() * size)}]]`).join('');
  const page = (title: string, text: string): string => `<page><title>${title}</title><text>${text}</text></page>\n`;
  const categories = Math.ceil(articles / 3);
  yield '<mediawiki>';
  for (let i = 1; i <= categories; i++)
    yield page(`Category:C${i}`, i <= TOPICS ? '[[Category:Top]]' : drawCategories(i - 1));
  for (let i = 0; i < articles; i++) {
    const words = Array.from({ length: WORDS_PER_TEXT }, () =>
      random() < LINK_SHARE ? `[[${makeTitle(zipf(articles))}]]` : makeWord(zipf(3 * articles)),
    );
    yield page(makeTitle(i), `${words.join(' ')}. ${drawCategories(categories)}`);
  }
  yield '</mediawiki>';
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { articles: { type: 'string', default: '15000' }, seed: { type: 'string', default: '1' } },
});
await using scratch = await mkdtempDisposable(join(tmpdir(), 'tagprint-bench-'));
const [dump, stored] = ['generated.xml', 'knowledge.bin'].map((name) => join(scratch.path, name));
if (!positionals.length) await writeFile(dump, generateDump(Number(values.articles), Number(values.seed)));

const sources = positionals.length ? positionals : [dump];
const options = { maxArticles: 200_000 };
const texts: string[] = [];
const build = await measureTime(async () => {
  const { knowledge } = await withTables(sources, options, buildKnowledge);
  await writeFile(stored, pack(knowledge));
});
printTable(
  ['build', 'seconds', 'CPU seconds', 'peak MB'],
  [[sources[0].split('/').at(-1), ...build, process.resourceUsage().maxRSS >> 10]],
);

await withTables(sources, options, async (tables) => {
  for await (const { text } of tables.texts()) if (texts.length < 20_000) texts.push(text);
});
const inputs: TaggedText[][] = [
  texts.map((text) => ({ text })),
  texts.map((text) => ({ text: text.slice(0, 60) })),
  texts.map((text) => ({ tags: text.split(' ', 10) })),
];
const megabytes = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0) / 1e6;

async function measure(): Promise<(string | number)[]> {
  let knowledge!: Knowledge;
  const [load] = await measureTime(async () => {
    knowledge = unpack<Knowledge>(await readFile(stored));
    computeFingerprint(knowledge, inputs[0][0]);
  });
  const seconds: number[] = [];
  for (const set of inputs)
    seconds.push((await measureTime(async () => set.forEach((one) => computeFingerprint(knowledge, one))))[1]);
  const [whole, ...short] = seconds;
  return [
    knowledge.name,
    knowledge.titles.bytes.buffer.byteLength / 1e6,
    1000 * load,
    megabytes / whole,
    ...short.map((s) => (1e6 * s) / texts.length),
  ];
}

const built = await measure();
await writeFile(stored, await buildDefaultKnowledge());
printTable(
  ['knowledge base', 'MB', 'ms to load and answer', 'MB of text a CPU second', 'µs a title', 'µs for ten tags'],
  [built, await measure()],
);
