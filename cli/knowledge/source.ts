import { existsSync, readdirSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parse } from '../../shared/contract/parse.ts';
import type { BuildOptions } from '../../shared/knowledge/build.ts';
import type { Tables } from '../../shared/knowledge/tables.ts';
import { type TopicMap, topicMap } from '../../shared/knowledge/topic-map.ts';
import { downloadWiki } from './download.ts';
import { convertDump } from './dump.ts';
import { FILES, openTables, findTableFile } from './folder.ts';
import { locateError, readText } from './text.ts';

export interface SourceOptions {
  topics?: string;
  maxArticles: number;
  name?: string;
  /** Where to keep the tables that a dump is turned into. */
  tables?: string;
}

export interface DownloadOptions {
  mirror: string;
  downloads: string;
  contact?: string;
}

/** The paths that SOURCE stands for. A wiki's name is downloaded, unless something here has that name. */
export async function locate(
  sources: readonly string[],
  { mirror, downloads, contact }: DownloadOptions,
): Promise<string[]> {
  const [first] = sources;
  const isWiki = sources.length === 1 && /^[a-z][a-z_]+wiki$/.test(first) && !existsSync(first);
  const paths = isWiki ? await downloadWiki(first, mirror, downloads, contact) : sources;
  for (const path of paths) if (!existsSync(path)) throw new Error(`There is no file or folder ${path}`);
  return paths.map((path) => resolve(path));
}

/** Runs `use` on a folder of tables, or on the tables that the files of a dump give. */
export async function withTables<T>(
  paths: readonly string[],
  options: SourceOptions,
  use: (tables: Tables, build: BuildOptions) => Promise<T>,
): Promise<T> {
  const isTables = paths.length === 1 && findTableFile(paths[0], 'articles') !== undefined;
  const own = join(paths[0], 'topics.json');
  const mapPath = options.topics ?? (existsSync(own) ? own : undefined);
  const topics = mapPath === undefined ? undefined : await readTopicMap(mapPath);
  const useFolder = (folder: string, name = basename(paths[0]).replace(/\.xml.*/i, '')): Promise<T> =>
    use(openTables(folder), { name: options.name ?? name, topics, maxArticles: options.maxArticles });
  if (isTables) return useFolder(paths[0]);

  const files = paths.flatMap(listDumps);
  const folder = options.tables ?? (await mkdtemp(join(tmpdir(), 'tagprint-tables-')));
  await mkdir(folder, { recursive: true });
  if (readdirSync(folder).length)
    throw new Error(`--tables needs a new or empty folder, and ${folder} has files in it`);
  try {
    return await useFolder(folder, await convertDump(files, folder));
  } finally {
    if (options.tables === undefined) await rm(folder, { recursive: true });
  }
}

function listDumps(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => /\.xml(?:[^.]*\.(?:gz|bz2))?$/i.test(name));
  if (!names.length)
    throw new Error(`${path} is neither one folder of tables, with ${FILES.articles}, nor a folder of XML dumps`);
  return names.sort().map((name) => join(path, name));
}

async function readTopicMap(path: string): Promise<TopicMap> {
  try {
    return parse(topicMap, JSON.parse((await Array.fromAsync(readText(path))).join('')));
  } catch (error) {
    throw locateError(`${path} must be JSON such as {"Topic": ["Root category"]}`, error);
  }
}
