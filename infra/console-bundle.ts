import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { cached, hashOfCode } from './cache.ts';
import { ROOT } from './folders.ts';

const ENTRY = 'console/main.tsx';

/** Returns a folder that holds `index.html`, and in `assets/` the console's files, each named by a hash of its bytes. */
export async function bundleConsole(): Promise<string> {
  return cached(`console-${await hashOfCode(['infra/console-bundle.ts', ENTRY])}`, async (folder) => {
    const { metafile } = await build({
      absWorkingDir: ROOT,
      entryPoints: [ENTRY],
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
    });
    const [script, { cssBundle }] = Object.entries(metafile.outputs).find(([, file]) => file.entryPoint === ENTRY)!;
    await writeFile(join(folder, 'index.html'), renderPage(basename(script), basename(cssBundle!)));
  });
}

function renderPage(script: string, style: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Tagprint</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<link rel="stylesheet" href="assets/${style}">
<script type="module" src="assets/${script}"></script>
<noscript>The console needs JavaScript.</noscript>
</html>
`;
}

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="#3b76f0" stroke-width="2.2"
stroke-linecap="round"><path d="M12 2a10 10 0 1 1-10 10M12 6.5a5.5 5.5 0 0 1 0 11M12 11v2"/></svg>`;
