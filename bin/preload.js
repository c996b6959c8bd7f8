// Loaded before a program that `launch.js` hands over to another process, and in each of that program's threads.
import { readFileSync } from 'node:fs';
import { registerHooks, stripTypeScriptTypes } from 'node:module';
import { isMainThread } from 'node:worker_threads';

// Node runs TypeScript everywhere but under node_modules, which is where an installed copy lives.
const root = new URL('..', import.meta.url).href;
if (root.includes('/node_modules/')) {
  registerHooks({
    load(url, context, nextLoad) {
      if (!url.startsWith(root) || !url.endsWith('.ts')) return nextLoad(url, context);
      return { format: 'module', source: stripTypeScriptTypes(readFileSync(new URL(url), 'utf8')), shortCircuit: true };
    },
  });
}

// The launcher can pass on every signal but SIGKILL.
if (isMainThread && process.channel) {
  process.once('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  process.channel.unref();
}
