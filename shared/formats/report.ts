import * as z from 'zod';
import type { Activity } from '../folksonomy/activity.ts';
import { LIMITS } from '../limits.ts';
import { plainName } from './columns.ts';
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
  systems: z.array(z.string()).describe('The systems that the rows name'),
  skipped,
  rejected: z
    .array(z.object({ file: z.string().optional(), line: z.int(), message: z.string() }))
    .describe(`The first ${LIMITS.rejectedListed}`),
  notes: z.array(z.string()).describe('What was stored as it stands, but may not be meant so'),
  read: z.array(reading).describe('How the file, or the first files of a zip, were read'),
});

export type Report = z.output<typeof report>;
export type Reading = z.output<typeof reading>;
export type Skip = keyof Report['skipped'];

/** Readings and notes, of which a zip may have thousands. */
const LISTED = 10;

/** Columns' names as a report gives them. */
export function namesToShow(names: Iterable<string>): string[] {
  return [...names].slice(0, 20).map((name) => name.slice(0, 50).toWellFormed());
}

export function emptyReport(): Report {
  const counts = Object.fromEntries(report.shape.counts.keyof().options.map((name) => [name, 0])) as Report['counts'];
  return { counts, systems: [], skipped: { private: 0, reposts: 0, erased: 0 }, rejected: [], notes: [], read: [] };
}

export function tally(report: Report, entry: Entry): void {
  const { counts, skipped, rejected, read, notes } = report;
  if ('line' in entry) counts.rows++;
  switch (entry.kind) {
    case 'reading':
      if (read.length < LISTED) read.push(entry.reading);
      break;
    case 'note':
      if (notes.length < LISTED) notes.push(entry.note);
      break;
    case 'activity':
      for (const fact of entry.facts) counts[counterOf(fact)]++;
      meetSystem(report, entry.line, entry.facts[0].system);
      break;
    case 'resource':
      counts.resources++;
      meetSystem(report, entry.line, entry.resource.system);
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

function meetSystem({ systems, notes }: Report, line: number, system: string): void {
  if (systems.includes(system) || systems.length >= LIMITS.systemsPerApp) return;
  const twin = systems.find((other) => plainName(other) === plainName(system));
  if (twin) notes.push(`Line ${line}: The system "${system}" is kept apart from "${twin}".`);
  systems.push(system);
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
    ? `No row could be read. Line ${first.line}: ${first.message} (--map FIELD=COLUMN reads another column, and --map FIELD= none.)`
    : undefined;
}
