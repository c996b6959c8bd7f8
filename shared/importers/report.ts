import { type ImportReport, report } from '../contract/import-report.ts';
import type { Activity } from '../domain/activity.ts';
import { LIMITS } from '../contract/limits.ts';
import { plainName } from './columns.ts';
import type { ImportRecord } from './record.ts';

/** Readings and notes, of which a zip may have thousands. */
const LISTED = 10;

/** Columns' names as a report gives them. */
export function namesToShow(names: Iterable<string>): string[] {
  return [...names].slice(0, 20).map((name) => name.slice(0, 50).toWellFormed());
}

export function emptyReport(): ImportReport {
  const counts = Object.fromEntries(
    report.shape.counts.keyof().options.map((name) => [name, 0]),
  ) as ImportReport['counts'];
  return { counts, systems: [], skipped: { private: 0, reposts: 0, erased: 0 }, rejected: [], notes: [], read: [] };
}

export function tally(report: ImportReport, entry: ImportRecord): void {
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
      for (const fact of entry.facts) counts[chooseCounter(fact)]++;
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

function meetSystem({ systems, notes }: ImportReport, line: number, system: string): void {
  if (systems.includes(system) || systems.length >= LIMITS.systemsPerApp) return;
  const twin = systems.find((other) => plainName(other) === plainName(system));
  if (twin) notes.push(`Line ${line}: The system "${system}" is kept apart from "${twin}".`);
  systems.push(system);
}

function chooseCounter({ verb, tag }: Activity): keyof ImportReport['counts'] {
  return verb === 'remove' ? 'removals' : verb === 'dislike' ? 'dislikes' : tag ? 'assignments' : 'interactions';
}

/** Takes back the count of a fact that turned out to be an erased person's. */
export function tallyErased({ counts, skipped }: ImportReport, fact: Activity): void {
  counts[chooseCounter(fact)]--;
  counts.skipped++;
  skipped.erased++;
}

/** Why a file that was read to its end has failed all the same: it has rows, and every one was rejected. */
export function describeFailure({ counts, rejected: [first] }: ImportReport): string | undefined {
  return first && counts.rejected === counts.rows
    ? `No row could be read. Line ${first.line}: ${first.message} (--map FIELD=COLUMN reads another column, and --map FIELD= none.)`
    : undefined;
}
