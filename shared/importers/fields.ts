import type { ReadOptions } from '../contract/import-options.ts';
import { LIMITS } from '../contract/limits.ts';
import { Problem } from '../core/problem.ts';
import { toText } from './cells.ts';
import { type Field, type Fields, normaliseName } from './columns.ts';
import { type Dialect, pickName, type Verdict } from './dialects.ts';
import { readEventValue, readFlags, readLabel, readQuantity, readReaction } from './liking.ts';
import { stripMarkup } from './markup.ts';
import { isPrivate, listMarks } from './privacy.ts';
import { badRow } from './record.ts';
import { rejection, type Row } from './row.ts';
import type { TableSchema } from './schema.ts';

/** Turns a table's cells, or the values of a JSON object, into a row. Undefined for one that adds nothing. */
export type RowReader = (values: readonly unknown[], line: number) => Row | undefined;

type Step = (fields: Fields, values: readonly unknown[]) => Verdict | void;

export function createRowReader(names: readonly string[], schema: TableSchema, options: ReadOptions): RowReader {
  const steps = listSteps(names, schema, options);
  return (values, line) => {
    const fields = readFields(schema, values);
    try {
      for (const step of steps) {
        const verdict = step(fields, values);
        if (verdict) return verdict === 'continuation' ? undefined : { kind: 'skipped', reason: verdict, line };
      }
    } catch (error) {
      if (error instanceof Problem) return rejection(line, error.message);
      throw error;
    }
    return { kind: schema.kind, line, fields };
  };
}

function readFields({ columns }: TableSchema, values: readonly unknown[]): Fields {
  const fields: Fields = {};
  let moreTags: unknown[] | undefined;
  for (const [field, column] of columns) {
    const value = values[column] ?? undefined;
    if (value === undefined) continue;
    if (fields[field] === undefined) fields[field] = value;
    else if (field === 'tags') (moreTags ??= []).push(value);
    else if (field === 'time') fields.time = joinTime(fields.time, value);
  }
  if (moreTags) fields.tags = [fields.tags, ...moreTags].flat();
  return fields;
}

/** A day follows its year and month, and a date goes before a time of day. */
function joinTime(first: unknown, next: unknown): unknown {
  const [head, tail] = [toText(first), toText(next)];
  if (/^\d{4}(-\d\d?)?$/.test(head) && /^\d\d?$/.test(tail)) return `${head}-${tail.padStart(2, '0')}`;
  const isNamedMonth =
    (/^\d{4}$/.test(head) && /^[a-z.]+$/i.test(tail)) || (/^[a-z.]+ \d{4}$/i.test(head) && /^\d\d?$/.test(tail));
  return isNamedMonth || /^\d\d?:\d\d/.test(head) ? `${tail} ${head}` : first;
}

/** Only the steps that these columns call for, so that a plain table pays for none. */
function listSteps(names: readonly string[], schema: TableSchema, { user }: ReadOptions): Step[] {
  const { kind, columns, dialect } = schema;
  const nameOf = (field: Field): string => names[columns.find(([own]) => own === field)?.[1] ?? -1] ?? '';
  const steps: Step[] = [];
  for (const [field, i] of listMarks(schema)) steps.push((_, values) => checkMark(field, values[i]));
  for (const field of ['tags', 'labels'] as const) {
    // RecBole's type for a list that is separated by spaces.
    if (nameOf(field).endsWith(':token_seq'))
      steps.push((fields) => void (fields[field] &&= toText(fields[field]).split(' ')));
  }
  if (dialect?.adjust) steps.push(createDialectStep(names, dialect));
  if (kind === 'activity' && nameOf('labels')) steps.push(readLabel);
  if (normaliseName(nameOf('value')) === 'quantity') steps.push(readQuantity);
  if (kind === 'activity' && nameOf('type') && nameOf('value')) steps.push(readEventValue);
  if (nameOf('reaction')) steps.push(readReaction);
  if (nameOf('disliked') || nameOf('skipped')) steps.push(readFlags);
  // `text` is what an export writes, and must come back as it was.
  if (nameOf('text') && nameOf('text') !== 'text') steps.push((fields) => cleanText(fields, user !== undefined));
  return steps;
}

function checkMark(field: Field, mark: unknown): Verdict {
  const verdict = isPrivate(field, mark);
  if (verdict !== undefined) return verdict ? 'private' : undefined;
  throw badRow(
    `The ${field} flag must be true or false. If it says nothing of privacy, ignore it with --map ${field}=`,
  );
}

function createDialectStep(names: readonly string[], { adjust, cells = '' }: Dialect): Step {
  const plain = names.map(normaliseName);
  const columns = cells.split(' ').map((alternatives) => plain.indexOf(pickName(alternatives, plain) ?? '\0'));
  const seen = new Set<string>();
  return (fields, values) =>
    adjust!(
      fields,
      columns.map((i) => toText(values[i])),
      seen,
    );
}

/** A saved article would crowd out the rest of a person's texts, so it is cut as a bookmark's description is. */
function cleanText(fields: Fields, isOwn: boolean): void {
  if (Array.isArray(fields.text)) fields.text = fields.text.map(toText).filter(Boolean).join('\n');
  if (typeof fields.text !== 'string') return;
  const text = /<\/[a-z]\w*>|<br ?\/?>/i.test(fields.text) ? stripMarkup(fields.text) : fields.text;
  fields.text = isOwn ? text.slice(0, LIMITS.titleLength).toWellFormed() : text;
}
