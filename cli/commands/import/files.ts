import { openAsBlob } from 'node:fs';
import { glob, readdir, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { parse } from '../../../shared/contract/parse.ts';
import { type ReadOptions, readOptions } from '../../../shared/contract/import-options.ts';
import { EXPORT_FILE } from '../../../shared/importers/personal.ts';
import { isPrivateFile, TABLE_FILE } from '../../../shared/importers/zip-members.ts';
import { withholdCircle } from './twitter-circle.ts';

export interface ImportOptions extends ReadOptions {
  wait: boolean;
  json?: boolean;
}

export interface InputFile {
  path: string;
  blob: Blob;
}

const isImportable = (name: string): boolean =>
  !name.startsWith('.') && (TABLE_FILE.test(name) || /\.(json|html?|gz|zip)$/i.test(name));

export function pickReadOptions({ system, user, map, encoding, dates, liked, unrated }: ImportOptions): ReadOptions {
  return parse(readOptions, { system, user, map, encoding, dates, liked, unrated });
}

/** Opens every file before any is sent. */
export async function openFiles(paths: readonly string[], options: ReadOptions): Promise<InputFile[]> {
  return (await Promise.all(paths.map((path) => listFiles(path, options)))).flat();
}

async function listFiles(path: string, options: ReadOptions): Promise<InputFile[]> {
  const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT' ? new Error(`${path}: There is no such file.`) : error;
  });
  // A pipe has no size, and cannot be read twice.
  if (!stats.isDirectory())
    return [
      {
        path,
        blob: stats.isFile() ? await withholdCircle(path, await openAsBlob(path)) : new Blob([await readFile(path)]),
      },
    ];
  const names = (await listImportable(path))
    .filter((name) => options.user === undefined || !isPrivateFile(name))
    .sort();
  if (!names.length) throw new Error(`${path}: The folder holds no file to import.`);
  return openFiles(
    names.map((name) => join(path, name)),
    options,
  );
}

/** The posts of an unpacked archive, or else the files directly in the folder that have a known extension. */
async function listImportable(folder: string): Promise<string[]> {
  const posts = (await Array.fromAsync(glob('{,*/}*.{js,json}', { cwd: folder }))).filter((name) =>
    EXPORT_FILE.test(basename(name)),
  );
  return posts.length ? posts : (await readdir(folder)).filter(isImportable);
}
