// Plain JavaScript with no dependencies, because it runs on an older Node and before anything is installed.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { constants } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CACHE, IS_INSTALLED, ROOT } from './folders.js';

const NODE = 24;
const COMPILED = join(CACHE, 'compiled');
const isNodeRecent = Number.parseInt(process.versions.node) >= NODE;

/** Runs one of the package's modules as the program, on a Node that can, once its dependencies are there. */
export async function launch(module, args) {
  if (!IS_INSTALLED && !areDependenciesInstalled()) install();
  const path = join(ROOT, module);
  if (IS_INSTALLED || !isNodeRecent) return handOver(path, args);
  process.argv = [process.execPath, path, ...args];
  process.getBuiltinModule('node:module').enableCompileCache(COMPILED);
  await import(pathToFileURL(path).href);
}

function manifest() {
  return JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
}

function areDependenciesInstalled() {
  const modules = join(ROOT, 'node_modules');
  // A linked folder is somebody else's to fill.
  if (lstatSync(modules, { throwIfNoEntry: false })?.isSymbolicLink()) return true;
  const { dependencies, devDependencies } = manifest();
  // npm writes its own lock file last.
  const needed = ['.package-lock.json', ...Object.keys({ ...dependencies, ...devDependencies })];
  return needed.every((name) => existsSync(join(modules, name)));
}

/** Standard output belongs to the program. No dependency needs its install script. */
function install() {
  console.error('Installing dependencies…');
  const command = 'npm ci --include=dev --include=optional --ignore-scripts --no-audit --no-fund --loglevel=error';
  if (spawnSync(command, { cwd: ROOT, shell: true, stdio: ['ignore', 2, 2] }).status !== 0) fail('`npm ci` failed');
}

/** Of the optional dependencies, npm installs the one build of Node that suits this machine. */
function bundledNode() {
  const require = createRequire(import.meta.url);
  for (const name of Object.keys(manifest().optionalDependencies)) {
    const folder = require.resolve
      .paths(name)
      .map((modules) => join(modules, name))
      .find(existsSync);
    if (folder) return join(folder, require(join(folder, 'package.json')).bin.node);
  }
  return fail(`Node ${NODE} or later is needed, and this is Node ${process.versions.node}`);
}

function handOver(path, args) {
  const preload = new URL('preload.js', import.meta.url).href;
  const flags = ['--disable-warning=ExperimentalWarning', `--import=${preload}`];
  const child = spawn(isNodeRecent ? process.execPath : bundledNode(), [...flags, path, ...args], {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
    env: { NODE_COMPILE_CACHE: COMPILED, ...process.env },
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal));
  child.on('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
}

function fail(message) {
  console.error(`tagprint: ${message}`);
  process.exit(1);
}
