import { once } from 'node:events';
import { createWriteStream, statSync, type WriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { finished } from 'node:stream/promises';
import { SingleBar } from 'cli-progress';
import { readPages } from '../../shared/knowledge/mediawiki/pages.ts';
import { DumpRows } from '../../shared/knowledge/mediawiki/rows.ts';
import { FILES } from './folder.ts';
import { locateError, readLines, readText } from './text.ts';

const NAMES = { ...FILES, used: 'templates.tmp' };

/** Writes the tables of a dump, which may be in several files, into an empty folder. Returns the wiki's name. */
export async function convertDump(paths: readonly string[], folder: string): Promise<string | undefined> {
  const files = new Map<keyof typeof NAMES, WriteStream>();
  async function write([table, line]: [keyof typeof NAMES, string]): Promise<void> {
    // The error is thrown from the stream's next write, or from its closing.
    if (!files.has(table))
      files.set(
        table,
        createWriteStream(join(folder, NAMES[table])).on('error', () => {}),
      );
    const file = files.get(table)!;
    if (file.errored) throw file.errored;
    if (!file.write(`${line}\n`)) await once(file, 'drain');
  }

  const rows = new DumpRows();
  let wiki: string | undefined;
  for (const path of paths) {
    const bar = new SingleBar({ format: 'reading {bar} {percentage}% {eta_formatted} {name}', clearOnComplete: true });
    bar.start(statSync(path).size, 0, { name: basename(path) });
    try {
      for await (const page of readPages(readText(path, (bytes) => bar.update(bytes)))) {
        wiki ??= page.site.name;
        for (const row of rows.convert(page)) await write(row);
      }
    } catch (error) {
      throw locateError(path, error);
    } finally {
      bar.stop();
    }
  }

  if (files.has('used')) {
    await finished(files.get('used')!.end());
    for await (const lines of readLines(join(folder, NAMES.used))) {
      for (const row of lines.map((line) => rows.resolveMark(line))) if (row) await write(row);
    }
    await rm(join(folder, NAMES.used));
  }
  await Promise.all(files.values().map((file) => finished(file.end())));
  return wiki;
}
