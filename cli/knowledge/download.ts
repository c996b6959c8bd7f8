import { createHash, hash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync, statSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { SingleBar } from 'cli-progress';
import { connectToMirror, type Fetch } from './mirror.ts';

const MONTHS = 3;

interface RemoteFile {
  url: string;
  /** Changes when the content does. */
  version: string;
  sha256?: string;
}

/** Downloads a wiki's newest dump into `folder`, or what is still missing of it. Returns the files' paths. */
export async function downloadWiki(wiki: string, mirror: string, folder: string, contact?: string): Promise<string[]> {
  const request = connectToMirror(mirror, contact);
  const base = mirror.replace(/\/+$/, '');
  const remotes = (await findMonthlyShards(request, wiki, base)) ?? [await findLatestDump(request, wiki, base)];
  await mkdir(folder, { recursive: true });
  const paths: string[] = [];
  for (const remote of remotes) {
    const path = join(folder, `${hash('sha256', remote.version).slice(0, 8)}-${basename(remote.url)}`);
    if (!existsSync(path)) await download(request, remote, path);
    paths.push(path);
  }
  return paths;
}

/** A month's export is complete once it has its list of checksums. */
async function findMonthlyShards(request: Fetch, wiki: string, base: string): Promise<RemoteFile[] | undefined> {
  const now = new Date();
  for (let back = 0; back < MONTHS; back++) {
    const month = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - back)).toISOString().slice(0, 10);
    const folder = `${base}/other/mediawiki_content_current/${wiki}/${month}/xml/bzip2`;
    const sums = (await (await request(`${folder}/SHA256SUMS`))?.text()) ?? '';
    const listed = [...sums.matchAll(/^([\da-f]{64}) [ *](?:\.\/)?([\w.-]+\.bz2)\r?$/gm)];
    if (listed.length) return listed.map(([, sha256, name]) => ({ url: `${folder}/${name}`, version: sha256, sha256 }));
  }
  return undefined;
}

async function findLatestDump(request: Fetch, wiki: string, base: string): Promise<RemoteFile> {
  const url = `${base}/${wiki}/latest/${wiki}-latest-pages-articles.xml.bz2`;
  const headers = (await request(url, 'HEAD'))?.headers;
  if (!headers) throw new Error(`There is no file or folder ${wiki}, and ${base} has no dump of such a wiki`);
  return { url, version: ['etag', 'last-modified', 'content-length'].map((name) => headers.get(name)).join() };
}

async function download(request: Fetch, { url, sha256 }: RemoteFile, path: string): Promise<void> {
  const partial = `${path}.part`;
  const held = (): number => statSync(partial, { throwIfNoEntry: false })?.size ?? 0;
  console.error(`Downloading ${url} to ${path}`);
  for (;;) {
    const before = held();
    try {
      await fetchRest(request, url, partial, before);
      break;
    } catch (cause) {
      if (held() > before) continue;
      throw new Error(`The download stopped: ${(cause as Error).message}. The same command resumes it`, { cause });
    }
  }
  if (sha256) {
    const digest = createHash('sha256');
    for await (const chunk of createReadStream(partial)) digest.update(chunk);
    if (digest.digest('hex') !== sha256) {
      await rm(partial);
      throw new Error(`${url} does not match its checksum. Run the command again`);
    }
  }
  await rename(partial, path);
}

async function fetchRest(request: Fetch, url: string, path: string, held: number): Promise<void> {
  const response = await request(url, 'GET', held ? { range: `bytes=${held}-` } : {});
  if (!response) throw new Error(`${url} is missing`);
  const { status, headers, body } = response;
  if (status === 416) return;
  // A server that does not take ranges sends the whole file again.
  const from = status === 206 ? held : 0;
  const bar = new SingleBar({ format: 'downloading {bar} {percentage}% {eta_formatted}', clearOnComplete: true });
  bar.start(from + Number(headers.get('content-length')), from);
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const chunk of body!) {
      bar.increment(chunk.length);
      yield chunk;
    }
  }
  await pipeline(counted, createWriteStream(path, { flags: from ? 'a' : 'w' })).finally(() => bar.stop());
}
