import * as z from 'zod';
import type { Activity } from '../folksonomy/activity.ts';
import { LIMITS } from '../limits.ts';
import type { Entry } from './entry.ts';

const reading = z.object({
  file: z.string().optional().describe('Its name, in a zip'),
  format: z.string(),
  delimiter: z.string().optional(),
  header: z.int().optional().describe("The header's line"),
  columns: z.record(z.string(), z.string()).optional().describe('The column of each field'),
  ignored: z.array(z.string()).optional().describe('The columns that are not read'),
});

const skipped = z.object({ private: z.int(), reposts: z.int(), erased: z.int() });

/** What was read from a file. Counts are of what the file holds, whether or not it was stored before. */
export const report = z.object({
  counts: z.object({
    rows: z.int(),
    assignments: z.int(),
    interactions: z.int(),
    dislikes: z.int(),
    removals: z.int(),
    resources: z.int(),
    links: z.int(),
    skipped: z.int(),
    rejected: z.int(),
  }),
  skipped,
  rejected: z
    .array(z.object({ file: z.string().optional(), line: z.int(), message: z.string() }))
    .describe(`The first ${LIMITS.rejectedListed}`),
  read: z.array(reading).describe('How the file, or the first files of a zip, were read'),
});

export type Report = z.output<typeof report>;
export type Reading = z.output<typeof reading>;
export type Skip = keyof Report['skipped'];

const READINGS_LISTED = 10;

export function emptyReport(): Report {
  const counts = Object.fromEntries(report.shape.counts.keyof().options.map((name) => [name, 0])) as Report['counts'];
  return { counts, skipped: { private: 0, reposts: 0, erased: 0 }, rejected: [], read: [] };
}

export function tally({ counts, skipped, rejected, read }: Report, entry: Entry): void {
  if (entry.kind !== 'reading') counts.rows++;
  switch (entry.kind) {
    case 'reading':
      if (read.length < READINGS_LISTED) read.push(entry.reading);
      break;
    case 'activity':
      for (const fact of entry.facts) counts[counterOf(fact)]++;
      break;
    case 'resource':
      counts.resources++;
      break;
    case 'link':
      counts.links++;
      break;
    case 'skipped':
      counts.skipped++;
      skipped[entry.reason]++;
      break;
    case 'rejected':
      if (counts.rejected++ < LIMITS.rejectedListed) {
        rejected.push({ file: entry.file, line: entry.line, message: entry.message });
      }
  }
}

function counterOf({ verb, tag }: Activity): keyof Report['counts'] {
  return verb === 'remove' ? 'removals' : verb === 'dislike' ? 'dislikes' : tag ? 'assignments' : 'interactions';
}

/** Takes back the count of a fact that turned out to be an erased person's. */
export function tallyErased({ counts, skipped }: Report, fact: Activity): void {
  counts[counterOf(fact)]--;
  counts.skipped++;
  skipped.erased++;
}

/** Why a file that was read to its end has failed all the same: it has rows, and every one was rejected. */
export function failureOf({ counts, rejected: [first] }: Report): string | undefined {
  return first && counts.rejected === counts.rows
    ? `No row could be read. Line ${first.line}: ${first.message}`
    : undefined;
}
