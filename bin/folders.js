import { homedir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The checkout, or the installed package. */
export const ROOT = dirname(dirname(fileURLToPath(import.meta.url)));

export const IS_INSTALLED = ROOT.split(sep).includes('node_modules');

/** An installed package's own folder may be read-only. */
export const CACHE = IS_INSTALLED
  ? join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tagprint')
  : join(ROOT, '.cache');
