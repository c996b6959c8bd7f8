import { cp, link } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { build, type BuildOptions } from 'esbuild';
import { cached, cachedOutput, hashOfCode } from './cache.ts';
import { bundleConsole } from './console-bundle.ts';
import { ROOT } from './folders.ts';
import { type FunctionName, FUNCTIONS } from './function-sizes.ts';

const KNOWLEDGE_PROGRAM = 'infra/print-knowledge.ts';
const USING_KNOWLEDGE: FunctionName[] = ['api', 'refresh', 'job'];

const OPTIONS: BuildOptions = {
  absWorkingDir: ROOT,
  outExtension: { '.js': '.mjs' },
  bundle: true,
  // What is imported lazily, such as a job's steps and report, stays out of a function's start.
  splitting: true,
  platform: 'node',
  target: 'node24',
  format: 'esm',
  mainFields: ['module', 'main'],
  // s3-presigned-post pins a copy of its own, which would be bundled beside this one.
  alias: { '@aws-sdk/client-s3': '@aws-sdk/client-s3' },
  // Names stay, so that a stack trace in the logs can be read without a source map, which is slow to load.
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
  legalComments: 'external',
  // CommonJS dependencies require Node's own modules.
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
};

/** Returns a folder that holds each function as Lambda gets it: `NAME/NAME.mjs`, its chunks, and the files that it reads. */
export async function bundleFunctions(): Promise<string> {
  const entryPoints = Object.keys(FUNCTIONS).map((name) => `functions/${name}.ts`);
  const [hash, site] = await Promise.all([
    hashOfCode(['infra/bundle.ts', KNOWLEDGE_PROGRAM, ...entryPoints]),
    bundleConsole(),
  ]);
  return cached(`functions-${hash}-${basename(site)}`, async (outdir) => {
    const [knowledge] = await Promise.all([
      cachedOutput(KNOWLEDGE_PROGRAM),
      ...entryPoints.map((entry) =>
        build({ ...OPTIONS, entryPoints: [entry], outdir: join(outdir, basename(entry, '.ts')) }),
      ),
    ]);
    for (const name of USING_KNOWLEDGE) await link(knowledge, join(outdir, name, 'knowledge.bin'));
    await cp(site, join(outdir, 'console', 'site'), { recursive: true });
  });
}
