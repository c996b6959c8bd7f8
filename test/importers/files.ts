import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import { toByteSource } from '../../shared/importers/archive.ts';
import { readRecords } from '../../shared/importers/read.ts';
import { emptyReport, tally } from '../../shared/importers/report.ts';

/** Reads a file. Each fact is `[person, system, resource, tag, verb, time]`, and each rejection `[line, message]`. */
export async function read(content, options = {}) {
  const source = content.open ? content : toByteSource(new Blob([content]));
  const records = (await Array.fromAsync(readRecords(source, options))).flat();
  const report = emptyReport();
  for (const record of records) tally(report, record);
  const activity = records.filter(({ kind }) => kind === 'activity');
  return {
    ...report,
    records,
    facts: activity.flatMap(({ person, facts }) =>
      facts.map((f) => [person, f.system, f.resource, f.tag, f.verb, f.time]),
    ),
    tags: activity.flatMap(({ facts }) => facts.map(({ tag }) => tag)).filter(Boolean),
    texts: activity.map(({ facts }) => facts[0].text),
    resources: records.flatMap(({ resource }) => resource ?? []),
    rejected: report.rejected.map(({ line, message }) => [line, message]),
  };
}

/** A source that hands its bytes over a few at a time. */
export function trickle(content: string, step: number) {
  const bytes = Buffer.from(content);
  return {
    size: bytes.length,
    async *open(start, end) {
      for (let at = start; at < end; at += step) yield bytes.subarray(at, Math.min(end, at + step));
    },
  };
}

export function makeZip(files: Record<string, string | Buffer>): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const [name, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), name);
  zip.end();
  return buffer(zip.outputStream);
}

export const toJsonLines = (...objects: object[]): string =>
  objects.map((line) => `${JSON.stringify(line)}\n`).join('');

export const makeTweetsFile = (...tweets: object[]): string => {
  const items = tweets.map((tweet, i) => ({
    tweet: { id_str: `${i + 1}`, created_at: 'Thu Mar 04 10:15:00 +0000 2021', ...tweet },
  }));
  return `window.YTD.tweets.part0 = ${JSON.stringify(items, null, 2)}`;
};
