import { Problem } from '../core/problem.ts';
import type { ArchiveMember } from './archive.ts';
import { parseObject, readValues } from './json-items.ts';
import { postToRow } from './personal.ts';
import type { DataFile, Row } from './row.ts';
import { decodeText } from './text.ts';

// A tweet that went to a Circle stands in `tweets.js` like any other. Only another file of the archive tells it apart.

export const CIRCLE_FILE = /^twitter-circle-tweets?(-part\d+)?\.js$/;

/** The ids of the tweets in these files. One that cannot be read is an error, as any tweet may then be private. */
export async function readCircleIds(files: readonly ArchiveMember[]): Promise<Set<string>> {
  const ids = new Set<string>();
  for (const file of files) {
    const text = await decodeText(file, { anyFormat: true });
    for await (const items of readValues(text, text.head.indexOf('[') + 1)) {
      for (const { json, line } of items) {
        const id = parseTweetId(json);
        if (!id) throw new Problem(400, `The list of Circle tweets is damaged on line ${line}.`);
        ids.add(id);
      }
    }
  }
  return ids;
}

/** The tweet's own id, and never that of a user or a photo in it. */
export function parseTweetId(json: string): string | undefined {
  const item = parseObject(json) as { id_str?: string; tweet?: { id_str?: string } } | undefined;
  return (item?.tweet ?? item)?.id_str;
}

export function withoutCircle(dataFile: DataFile, ids: ReadonlySet<unknown>): DataFile {
  if (!ids.size || dataFile.system !== 'twitter') return dataFile;
  const withhold = (row: Row): Row =>
    'fields' in row && ids.has(row.fields.resource) ? postToRow('private', row.line) : row;
  return {
    ...dataFile,
    async *rows() {
      for await (const rows of dataFile.rows()) yield rows.map(withhold);
    },
  };
}
