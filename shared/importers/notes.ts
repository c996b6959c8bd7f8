import type { ReadOptions } from '../contract/import-options.ts';
import { LIMITS } from '../contract/limits.ts';
import type { Field, Fields } from './columns.ts';
import type { Row } from './row.ts';

// Ids are opaque and a tag may be anything, so a likely mistake in one is reported and not corrected.

const IDS: Field[] = ['user', 'account', 'resource'];

const MISTAKES = [
  {
    fields: IDS,
    pattern: /^(\d+(\.0|[.,]\d+E\+\d+)|\d{1,3}([,\u00a0\u202f]\d{3})+|\d{1,3}\.\d{3})$/,
    note: 'Some ids look like numbers that a spreadsheet has reformatted, as in 12.0, 1,200 or 1.2E+17',
  },
  {
    fields: [...IDS, 'tag', 'tags', 'labels'] satisfies Field[],
    pattern: /^(NULL|NA|NaN|None|#?N\/A|n\/a|#[A-Z/0]+[!?])$/,
    note: 'Some ids or tags look like a mark for a missing value, such as NULL or NA',
  },
  { fields: IDS, pattern: /^(Total|TOTAL):?$/, note: 'A row seems to hold totals' },
  {
    fields: ['time'] satisfies Field[],
    pattern: /^[1-9]\d{0,2}$/,
    note: 'Some times are small numbers, which keep their order as seconds of 1970',
  },
  {
    fields: ['tag'] satisfies Field[],
    pattern: /\w\|\w/,
    note: 'Some tags look like lists, which only a `tags` column or --map tags=COLUMN splits',
  },
];

const CHECKS: { test: (fields: Fields, options: ReadOptions) => boolean; note: string }[] = [
  {
    test: ({ text }) => typeof text === 'string' && text.length > LIMITS.textLength,
    note: `Some texts are cut at ${LIMITS.textLength} characters`,
  },
  {
    test: ({ rating }, { liked = 0, unrated }) =>
      rating !== undefined && liked > 1 && unrated === undefined && /^(0|-1)(\.0)?$/.test(rating as string),
    note: 'A rating of 0 or -1 counts as a dislike. If it means that none was given, name it with --unrated',
  },
];

const REPEATED =
  'A resource comes more than once, and its last row counts. If these are rows of people, name their column with --map user=COLUMN';
const MAX_TRACKED_RESOURCES = 100_000;

/** Returns a function that finds the notes for each batch of one file's rows. No note is given twice. */
export function createNoteFinder(isTable: boolean): (rows: readonly Row[], options: ReadOptions) => string[] {
  const mistakes = new Set(MISTAKES);
  let resources = isTable ? new Set<string>() : undefined;
  const checks = new Set(CHECKS);
  return (rows, options) => {
    const notes: string[] = [];
    for (const check of checks) {
      const row = rows.find((one) => 'fields' in one && check.test(one.fields, options));
      if (row && checks.delete(check)) notes.push(`Line ${row.line}: ${check.note}.`);
    }
    for (const row of rows) {
      if (!('fields' in row)) continue;
      const { kind, line, fields } = row;
      for (const mistake of mistakes) {
        if (!mistake.fields.some((field) => typeof fields[field] === 'string' && mistake.pattern.test(fields[field])))
          continue;
        notes.push(`Line ${line}: ${mistake.note}. They are kept as they stand.`);
        mistakes.delete(mistake);
      }
      if (kind !== 'resource' || !resources || resources.size > MAX_TRACKED_RESOURCES || !fields.resource) continue;
      if (resources.size === resources.add(JSON.stringify([fields.system, fields.resource])).size) {
        notes.push(`Line ${line}: ${REPEATED}.`);
        resources = undefined;
      }
    }
    return notes;
  };
}
