import { basename, dirname } from 'node:path';
import { build } from 'esbuild';

/** The bytes of code that a function loads when it starts: its entry, and the chunks that are not imported lazily. */
export async function measureStartSize(entry: string): Promise<number> {
  const { metafile } = await build({
    absWorkingDir: dirname(entry),
    entryPoints: [entry],
    bundle: true,
    platform: 'node',
    format: 'esm',
    write: false,
    metafile: true,
  });
  const files = new Set([basename(entry)]);
  for (const file of files) {
    for (const { path, kind, external } of metafile.inputs[file].imports) {
      if (kind === 'import-statement' && !external) files.add(path);
    }
  }
  return files.values().reduce((bytes, file) => bytes + metafile.inputs[file].bytes, 0);
}
