import { type ImportReport, report } from '../contract/import-report.ts';
import type { Activity } from '../domain/activity.ts';
import { LIMITS } from '../contract/limits.ts';
import { normaliseName } from './columns.ts';
import type { ImportRecord } from './record.ts';

/** How many layouts and notes a report lists. A zip may have thousands. */
const LISTED = 10;
const MORE_NOTES = 'Further notes are not listed.';

export function emptyReport(): ImportReport {
  const counts = Object.fromEntries(
    report.shape.counts.keyof().options.map((name) => [name, 0]),
  ) as ImportReport['counts'];
  return { counts, systems: [], skipped: { private: 0, reposts: 0, erased: 0 }, rejected: [], notes: [], read: [] };
}

export function tally(report: ImportReport, record: ImportRecord): void {
  const { counts, skipped, rejected, read, notes } = report;
  if ('line' in record) counts.rows++;
  switch (record.kind) {
    case 'layout':
      if (read.length < LISTED) read.push(record.layout);
      break;
    case 'note':
      if (notes.length < LISTED) notes.push(record.note);
      else if (!notes.includes(MORE_NOTES)) notes.push(MORE_NOTES);
      break;
    case 'activity':
      for (const fact of record.facts) counts[chooseCounter(fact)]++;
      recordSystem(report, record.line, record.facts[0].system);
      break;
    case 'resource':
      counts.resources++;
      recordSystem(report, record.line, record.resource.system);
      break;
    case 'link':
      counts.links++;
      break;
    case 'skipped':
      counts.skipped++;
      skipped[record.reason] = (skipped[record.reason] ?? 0) + 1;
      break;
    case 'rejected':
      if (counts.rejected++ < LIMITS.rejectedListed) {
        rejected.push({ file: record.file, line: record.line, message: record.message });
      }
  }
}

function recordSystem({ systems, notes }: ImportReport, line: number, system: string): void {
  if (systems.includes(system) || systems.length >= LIMITS.systemsPerApp) return;
  const similar = systems.find((other) => normaliseName(other) === normaliseName(system));
  if (similar) notes.push(`Line ${line}: The system "${system}" is kept apart from "${similar}".`);
  systems.push(system);
}

export function chooseCounter({ verb, tag }: Activity): keyof ImportReport['counts'] {
  return verb === 'remove' ? 'removals' : verb === 'dislike' ? 'dislikes' : tag ? 'assignments' : 'interactions';
}

/** Recounts a fact as skipped, once it is found to be an erased person's. */
export function tallyErased({ counts, skipped }: ImportReport, fact: Activity): void {
  counts[chooseCounter(fact)]--;
  counts.skipped++;
  skipped.erased++;
}

/** The error for a file in which every row was rejected. Undefined for any other. */
export function describeFailure({ counts, rejected: [first] }: ImportReport): string | undefined {
  return first && counts.rejected === counts.rows
    ? `No row could be read. Line ${first.line}: ${first.message} (--map FIELD=COLUMN reads another column, and --map FIELD= none.)`
    : undefined;
}
