import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { cached, hashOfCode } from './cache.ts';
import { ROOT } from './folders.ts';

/** Run in this order. They are separate entries because esbuild keeps no order among the chunks of one. */
const ENTRIES = ['console/jitless.ts', 'console/main.tsx'];

/** A job's definition imports its steps lazily. The console never runs them, and they may need Node. */
const withoutJobSteps: Plugin = {
  name: 'without-job-steps',
  setup: (bundler) =>
    bundler.onResolve({ filter: /\.ts$/ }, ({ kind, importer, path }) => {
      const isLazy = kind === 'dynamic-import' && importer.startsWith(join(ROOT, 'shared'));
      return isLazy && basename(path) !== 'report.ts' ? { external: true } : undefined;
    }),
};

/** Returns a folder that holds `index.html`, and in `assets/` the console's files, each named by a hash of its bytes. */
export async function bundleConsole(): Promise<string> {
  return cached(`console-${await hashOfCode(['infra/console-bundle.ts', ...ENTRIES])}`, async (folder) => {
    const { metafile } = await build({
      absWorkingDir: ROOT,
      entryPoints: ENTRIES,
      outdir: join(folder, 'assets'),
      entryNames: '[name]-[hash]',
      bundle: true,
      splitting: true,
      minify: true,
      format: 'esm',
      loader: { '.woff2': 'file' },
      // esbuild reads no tsconfig.json under node_modules, where an installed copy lives.
      jsx: 'automatic',
      jsxImportSource: 'preact',
      metafile: true,
      plugins: [withoutJobSteps],
    });
    const outputs = Object.entries(metafile.outputs);
    const entries = ENTRIES.map((entry) => outputs.find(([, file]) => file.entryPoint === entry)!);
    const scripts = entries.map(([path]) => basename(path));
    await writeFile(join(folder, 'index.html'), renderPage(scripts, basename(entries.at(-1)![1].cssBundle!)));
  });
}

function renderPage(scripts: string[], style: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Tagprint</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<link rel="stylesheet" href="assets/${style}">
${scripts.map((script) => `<script type="module" src="assets/${script}"></script>`).join('\n')}
<noscript>The console needs JavaScript.</noscript>
</html>
`;
}

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="#3b76f0" stroke-width="2.2"
stroke-linecap="round"><path d="M12 2a10 10 0 1 1-10 10M12 6.5a5.5 5.5 0 0 1 0 11M12 11v2"/></svg>`;
