import { execFile } from 'node:child_process';
import { cpSync, existsSync, globSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { ROOT } from '../../infra/folders.ts';
import { BIN } from '../cli.ts';
import { newApp } from '../stack.ts';

// A page's `sh` and `js` blocks run in order against a new app. A `text` block right after one is what it prints, in
// part. What needs AWS, a download or the reader's own files is fenced as `console`.

const BLOCK = /^```(sh|js)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?/gms;

const pages = globSync(['*.md', 'docs/*.md'], { cwd: ROOT })
  .sort()
  .map((page) => ({ page, text: readFileSync(join(ROOT, page), 'utf8') }));

/** An app whose folder is as a reader's would be, with the sample and with Tagprint installed. */
async function readersFolder() {
  const app = await newApp();
  const bin = join(app.folder, 'node_modules/.bin');
  for (const folder of [bin, join(bin, '../tagprint')]) mkdirSync(folder, { recursive: true });
  cpSync(join(ROOT, 'sample'), join(app.folder, 'sample'), { recursive: true });
  symlinkSync(BIN, join(bin, 'tagprint'));
  app.file('node_modules/tagprint/package.json', '{"type": "module", "exports": "./index.js"}');
  app.file('node_modules/tagprint/index.js', `export * from '${pathToFileURL(join(ROOT, 'client/index.ts')).href}';`);
  const PATH = [bin, dirname(process.execPath), process.env.PATH].join(delimiter);
  return { cwd: app.folder, env: { PATH, TAGPRINT_URL: app.url, TAGPRINT_KEY: app.key } };
}

test.for(pages.filter(({ text }) => text.match(BLOCK)))('the examples of $page run', async ({ text }) => {
  const options = await readersFolder();
  for (const [, language, code, printed = ''] of text.matchAll(BLOCK)) {
    const [program, ...flags] =
      language === 'sh' ? ['bash', '-eo', 'pipefail', '-c'] : ['node', '--input-type=module', '-e'];
    const { stdout } = await promisify(execFile)(program, [...flags, code], options);
    for (const line of printed.split('\n')) expect(stdout, code).toContain(line);
  }
});

test.for(pages)('the links of $page lead somewhere', ({ page, text }) => {
  const broken = [...text.matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
    const path = file ? join(ROOT, dirname(page), file) : join(ROOT, page);
    return !existsSync(path) || (anchor !== undefined && !anchorsOf(path).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

function anchorsOf(path) {
  const headings = readFileSync(path, 'utf8').match(/(?<=^#+ ).*/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}
