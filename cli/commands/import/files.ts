import { openAsBlob } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from '../../../shared/api/parse.ts';
import { type ReadOptions, readOptions } from '../../../shared/formats/options.ts';

export interface ImportOptions extends ReadOptions {
  wait: boolean;
  json?: boolean;
}

export interface InputFile {
  path: string;
  blob: Blob;
}

const IMPORTABLE = /^([^.].*\.(csv|tsv|jsonl?|ndjson|html?|gz|zip)|tweets?(-part\d+)?\.js)$/i;

export function readOptionsOf({ system, user, map, encoding, dates, liked }: ImportOptions): ReadOptions {
  return parse(readOptions, { system, user, map, encoding, dates, liked });
}

/** Opens every file before any is sent. A folder stands for the files directly in it that have a known extension. */
export async function openFiles(paths: readonly string[]): Promise<InputFile[]> {
  return (await Promise.all(paths.map(filesAt))).flat();
}

async function filesAt(path: string): Promise<InputFile[]> {
  const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT' ? new Error(`${path}: There is no such file.`) : error;
  });
  // A pipe has no size, and cannot be read twice.
  if (!stats.isDirectory())
    return [{ path, blob: stats.isFile() ? await openAsBlob(path) : new Blob([await readFile(path)]) }];
  const names = (await readdir(path)).filter((name) => IMPORTABLE.test(name)).sort();
  if (!names.length) throw new Error(`${path}: The folder holds no file to import.`);
  return openFiles(names.map((name) => join(path, name)));
}
