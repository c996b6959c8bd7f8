import { openAsBlob } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { ArchiveMember } from '../../../shared/importers/archive.ts';
import { readValues } from '../../../shared/importers/json-items.ts';
import { WITHHELD_TWEET } from '../../../shared/importers/personal.ts';
import { decodeText } from '../../../shared/importers/text.ts';
import { CIRCLE_FILE, parseTweetId, readCircleIds } from '../../../shared/importers/twitter-circle.ts';

const toMember = (blob: Blob): ArchiveMember => ({ open: () => blob.stream() });

/** An unpacked archive's files are sent one by one, so the tweets that its other files list as private are taken out here. */
export async function withholdCircle(path: string, blob: Blob): Promise<Blob> {
  if (!/^tweets?(-part\d+)?\.js$/.test(basename(path))) return blob;
  const names = (await readdir(dirname(path))).filter((name) => CIRCLE_FILE.test(name));
  const lists = await Promise.all(names.map((name) => openAsBlob(join(dirname(path), name))));
  const ids = await readCircleIds(lists.map(toMember));
  if (!ids.size) return blob;
  const text = await decodeText(toMember(blob), {});
  const opening = text.head.slice(0, text.head.indexOf('[') + 1);
  const tweets: string[] = [];
  for await (const items of readValues(text, opening.length)) {
    for (const { json } of items) {
      const kept = ids.has(parseTweetId(json) ?? '') ? JSON.stringify(WITHHELD_TWEET) : json;
      tweets.push(`${tweets.length ? ',' : ''}\n${kept}`);
    }
  }
  return new Blob([opening, ...tweets, '\n]']);
}
