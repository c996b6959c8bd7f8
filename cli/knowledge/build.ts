import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client, Input, Output } from '../../client/client.ts';
import { postForm } from '../../client/upload.ts';
import { pack } from '../../shared/core/pack.ts';
import { buildKnowledge, type KnowledgeBuild } from '../../shared/knowledge/build.ts';
import { MAX_KNOWLEDGE_BYTES } from '../../shared/knowledge/knowledge.ts';
import { connect } from '../connect.ts';
import { print, printable, printTable } from '../output.ts';
import { type DownloadOptions, locate, type SourceOptions, withTables } from './source.ts';

export async function build(
  given: string[],
  options: SourceOptions & DownloadOptions & { dryRun?: boolean; json?: boolean },
): Promise<void> {
  const client = options.dryRun ? undefined : await connect({ writes: true });
  // A wrong key should show before a build that may take hours.
  await client?.getKnowledge({});
  const sources = await locate(given, options);
  const { knowledge, ...built } = await withTables(sources, options, buildKnowledge);
  for (const { topic, root } of built.missing) {
    console.error(printable(`The source has no category ${JSON.stringify(root)}, which is a root of ${topic}`));
  }
  const bytes = pack(knowledge);
  const { id, name, topics, reach } = knowledge;
  const summary = { id, name, topics, shares: reach.shares, bytes: bytes.length, ...built };
  if (!options.json) show(summary);
  if (client) {
    const origin = { sources, topics: options.topics && resolve(options.topics), maxArticles: options.maxArticles };
    await change(client, { upload: await upload(client, bytes), origin });
  }
  print(options, summary, () =>
    console.log(printable(client ? `The app now uses ${name} (${id}).` : 'Nothing was uploaded.')),
  );
}

function show({
  statistics,
  unplaced,
  topics,
  shares,
  bytes,
}: Omit<KnowledgeBuild, 'knowledge'> & { topics: string[]; shares: number[]; bytes: number }): void {
  printTable(
    ['topic', 'share of the articles'],
    topics.map((topic, i) => [topic, shares[i]]),
  );
  printTable(
    ['category graph', ''],
    [
      ['categories', statistics.categories],
      ['category-subcategory links', statistics.subcategoryLinks],
      ['subcategories per category', statistics.subcategoriesPerCategory],
      ['articles', statistics.articles],
      ['page-category links', statistics.articleLinks],
      ['pages per category', statistics.articlesPerCategory],
      ['articles under no topic', unplaced],
      ['bytes', bytes],
    ],
  );
}

async function upload(client: Client, bytes: Buffer): Promise<string> {
  if (bytes.length > MAX_KNOWLEDGE_BYTES) {
    const [size, limit] = [bytes.length, MAX_KNOWLEDGE_BYTES].map((count) => Math.ceil(count / 2 ** 20));
    throw new Error(`The knowledge base takes ${size} MiB, and the limit is ${limit}. Lower --max-articles`);
  }
  const { upload: id, ...form } = await client.createKnowledgeUpload({});
  await postForm(form, new Blob([Buffer.from(bytes)]));
  return id;
}

/** Returns once recommendations use the knowledge base too. */
export async function change(client: Client, input: Input<'putKnowledge'>): Promise<Output<'getKnowledge'>> {
  let status = await client.putKnowledge(input);
  const { id } = status;
  for (let pause = 50; status.state === 'building'; pause = Math.min(2000, pause * 1.15)) {
    await sleep(pause);
    status = await client.getKnowledge({});
  }
  if (status.id !== id) throw new Error(`Somebody has since changed the knowledge base to ${status.name}`);
  if (status.state === 'failed')
    throw new Error(`Fingerprints use ${status.name}, but the model could not be built with it: ${status.message}`);
  return status;
}
