import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { cached, hashOfCode } from './cache.ts';
import { ROOT } from './folders.ts';
import { FUNCTIONS } from './function-sizes.ts';

/** Returns a folder that holds each function's code, as Lambda gets it: `NAME/NAME.mjs`. */
export async function bundleFunctions(): Promise<string> {
  const entryPoints = Object.keys(FUNCTIONS)
    .map((name) => ({ in: `functions/${name}.ts`, out: `${name}/${name}` }))
    .filter((entry) => existsSync(join(ROOT, entry.in)));
  const hash = await hashOfCode(['infra/bundle.ts', ...entryPoints.map((entry) => entry.in)]);
  return cached(`functions-${hash}`, async (outdir) => {
    await build({
      absWorkingDir: ROOT,
      entryPoints,
      outdir,
      outExtension: { '.js': '.mjs' },
      bundle: true,
      platform: 'node',
      target: 'node24',
      format: 'esm',
      mainFields: ['module', 'main'],
      // Names stay, so that a stack trace in the logs can be read without a source map, which is slow to load.
      minifySyntax: true,
      minifyWhitespace: true,
      lineLimit: 200,
      legalComments: 'external',
      // CommonJS dependencies require Node's own modules.
      banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
    });
  });
}
