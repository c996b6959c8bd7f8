import { posix } from 'node:path';

// Which files of a zip or a folder are read.

/** A table or JSON Lines, which is either read or named in a note. */
export const TABLE_FILE = /\.(csv|tsv|jsonl|ndjson|dat|data|inter|item|bib)$/i;

/** A file that is read if it is a known export, and may otherwise be a setting or part of a page. */
export const OTHER_DATA_FILE = /\.(json|js|html?)$/i;

const PRIVATE_NAME =
  /(?<![a-z])(messages?|chats?|drafts?|contacts|connections|hidden|blocked|muted|deleted|private)(?![a-z])/i;
const PRIVATE_FOLDER = /(^|\/)(messages|inbox|drafts|deleted|orphaned|private)\//i;

/** Whether a path in a person's archive names what they never published, or have taken back. */
export function isPrivateFile(path: string): boolean {
  return PRIVATE_NAME.test(posix.basename(path)) || PRIVATE_FOLDER.test(path);
}
