import type { Field } from './columns.ts';
import type { Row } from './row.ts';

// Ids are opaque and a tag may be anything, so a likely slip in one cannot be mended, only pointed out.

const IDS: Field[] = ['user', 'account', 'resource'];

const SLIPS = [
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
    fields: ['tag'] satisfies Field[],
    pattern: /\w\|\w/,
    note: 'Some tags look like lists, which only a `tags` column or --map tags=COLUMN splits',
  },
];

const REPEATED =
  'A resource comes more than once, and its last row counts. If these are rows of people, name their column with --map user=COLUMN';
const RESOURCES_WATCHED = 100_000;

/** Gives what is worth saying about each piece of one file, and says nothing twice. */
export function noteTaker(isTable: boolean): (rows: readonly Row[]) => string[] {
  const slips = new Set(SLIPS);
  let resources = isTable ? new Set<string>() : undefined;
  return (rows) => {
    const notes: string[] = [];
    for (const row of rows) {
      if (!('fields' in row)) continue;
      const { kind, line, fields } = row;
      for (const slip of slips) {
        if (!slip.fields.some((field) => typeof fields[field] === 'string' && slip.pattern.test(fields[field])))
          continue;
        notes.push(`Line ${line}: ${slip.note}. They are kept as they stand.`);
        slips.delete(slip);
      }
      if (kind !== 'resource' || !resources || resources.size > RESOURCES_WATCHED || !fields.resource) continue;
      if (resources.size === resources.add(JSON.stringify([fields.system, fields.resource])).size) {
        notes.push(`Line ${line}: ${REPEATED}.`);
        resources = undefined;
      }
    }
    return notes;
  };
}
