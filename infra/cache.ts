import { execFile } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { findPackageJSON } from 'node:module';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { CACHE, ROOT } from './folders.ts';

const KEEP_MS = 7 * 24 * 3600 * 1000;

/** A hash of the code that these modules run: their own, all that they import, and their packages as installed. */
export async function hashOfCode(modules: string[]): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: modules,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    minifyWhitespace: true,
    outdir: CACHE,
    write: false,
  });
  const code = outputFiles.map(({ text }) => text).join('');
  const packages = Object.keys(manifest.dependencies).filter((name) => code.includes(`"${name}`));
  const manifests = packages.map((name) => readFileSync(findPackageJSON(name, import.meta.url)!, 'utf8'));
  return hash('sha256', code + manifests.join()).slice(0, 16);
}

/** The folder of this name, which `fill` fills the first time. It is created atomically, so processes may race. */
export async function cached(name: string, fill: (folder: string) => Promise<unknown>): Promise<string> {
  const builds = join(CACHE, 'builds');
  const folder = join(builds, name);
  if (!existsSync(folder)) {
    await mkdir(builds, { recursive: true });
    await prune(builds);
    const draft = await mkdtemp(`${folder}-draft-`);
    try {
      await fill(draft);
      await rename(draft, folder);
    } catch (error) {
      await rm(draft, { recursive: true, force: true });
      if (!existsSync(folder)) throw error;
    }
  }
  await utimes(folder, new Date(), new Date());
  return folder;
}

/** The file that holds what a program prints. The program runs in a child process, so that its memory is freed. */
export async function cachedOutput(program: string, args: string[] = []): Promise<string> {
  const folder = await cached(
    [basename(program, '.ts'), ...args, await hashOfCode([program])].join('-'),
    async (draft) => {
      const options = { encoding: 'buffer', maxBuffer: Infinity } as const;
      const { stdout } = await promisify(execFile)(
        process.execPath,
        [join(ROOT, 'bin/run.js'), program, ...args],
        options,
      );
      await writeFile(join(draft, 'output'), stdout);
    },
  );
  return join(folder, 'output');
}

async function prune(builds: string): Promise<void> {
  for (const name of await readdir(builds)) {
    const used = await stat(join(builds, name)).catch(() => undefined);
    if (used && used.mtimeMs < Date.now() - KEEP_MS) await rm(join(builds, name), { recursive: true, force: true });
  }
}
