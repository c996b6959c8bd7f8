import type { ReadOptions } from '../contract/import-options.ts';
import type { FileLayout } from '../contract/import-report.ts';
import { type Field, normaliseName } from './columns.ts';
import { pickName } from './dialects.ts';
import type { TableSchema } from './schema.ts';

// What a report says of a file's columns.

const LISTED = 50;

export const shortenName = (name: string): string => name.slice(0, 50).toWellFormed();

/** The names that are not read. */
export function listIgnored(names: readonly string[], { columns, dialect }: TableSchema): string[] {
  const read = new Set(columns.map(([, i]) => i));
  const cells = dialect?.cells?.replaceAll(' ', '|') ?? '';
  return names.filter((name, i) => name && !read.has(i) && !pickName(cells, [normaliseName(name)]));
}

export function describeIgnored(names: readonly string[]): Pick<FileLayout, 'ignored' | 'moreIgnored'> {
  const ignored = names.slice(0, LISTED).map(shortenName);
  return names.length > LISTED ? { ignored, moreIgnored: names.length - LISTED } : { ignored };
}

/** Fields whose loss changes what a row means, and the names that may hold them. */
const LIKELY: [fields: Field[], names: RegExp, effect: string][] = [
  [['tags', 'tag', 'labels'], /tag|keyword|topic|subject|theme|categor|genre|shel[fv]/, 'No tags are read'],
  [['rating', 'value'], /(?<!average|avg)(rating|score|stars|thumbs?|grade)(value)?$/, 'Every row counts as a like'],
  // A shop's returns are no likes, but a library's are.
  [['skipped'], /^(is)?returned$/, 'Returns count as likes'],
];

/** Notes on the columns that an unknown file's rows are read without. */
export function listColumnNotes(names: readonly string[], schema: TableSchema, options: ReadOptions): string[] {
  const has = (field: Field): boolean => schema.columns.some(([own]) => own === field);
  const notes: string[] = [];
  if (schema.columns.some(([field, i]) => field === 'tag' && normaliseName(names[i]) === 'tagid')) {
    notes.push(
      'The tags are ids from another table, and match no tag of another system. To have their names, join that table to this one.',
    );
  }
  if (schema.dialect || schema.kind !== 'activity') return notes;
  const ignored = listIgnored(names, schema);
  for (const [fields, pattern, effect] of LIKELY) {
    if (fields.some((field) => has(field) || options.map?.[field] === '')) continue;
    const name = ignored.map(shortenName).find((one) => pattern.test(normaliseName(one)));
    const role = fields[0] === 'skipped' ? 'marks rows to skip' : `holds the ${fields[0]}`;
    if (name) notes.push(`${effect}. If "${name}" ${role}, name it with --map "${fields[0]}=${name}".`);
  }
  return notes;
}
