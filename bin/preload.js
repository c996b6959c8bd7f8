// Loaded before a program that `launch.js` hands over to another process, and in each of that program's threads.
import { hash, randomUUID } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { getCompileCacheDir, registerHooks, stripTypeScriptTypes } from 'node:module';
import { join } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { IS_INSTALLED } from './folders.js';

// Node runs TypeScript everywhere but under node_modules, which is where an installed copy lives.
if (IS_INSTALLED) {
  const root = new URL('..', import.meta.url).href;
  registerHooks({
    load(url, context, nextLoad) {
      if (!url.startsWith(root) || !url.endsWith('.ts')) return nextLoad(url, context);
      return { format: 'module', source: stripped(readFileSync(new URL(url), 'utf8')), shortCircuit: true };
    },
  });
}

// The launcher can pass on every signal but SIGKILL.
if (isMainThread && process.channel) {
  process.once('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  process.channel.unref();
}

/** Kept with Node's compiled code, because stripping would take half of a short command's time. */
function stripped(source) {
  const cache = getCompileCacheDir();
  if (!cache) return stripTypeScriptTypes(source);
  const path = join(cache, `${hash('sha256', source)}.js`);
  if (!existsSync(path)) {
    const draft = join(cache, randomUUID());
    writeFileSync(draft, stripTypeScriptTypes(source));
    renameSync(draft, path);
  }
  return readFileSync(path, 'utf8');
}
