import { homedir } from 'node:os';
import { dirname, join, sep } from 'node:path';

/** The checkout, or the installed package. */
export const ROOT = dirname(import.meta.dirname);

/** An installed package's own folder may be read-only. */
export const CACHE = ROOT.split(sep).includes('node_modules')
  ? join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tagprint')
  : join(ROOT, '.cache');
