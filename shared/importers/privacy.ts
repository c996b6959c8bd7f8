import { NO, YES } from './cells.ts';
import type { Field } from './columns.ts';
import type { TableSchema } from './schema.ts';

// The columns that say who may see a row: `private`, and its opposite, `public` or `visibility`.

const OPEN =
  /^(|-|n\/?a|nan|null|none|public|everyone|all|open|visible|published|shared|listed|catalog(, search)?|search)$/i;
const CLOSED = /priv|direct|unlisted|friend|follower|protected|only|secret|hidden|internal|not visible/i;

/** Undefined for a mark that cannot be understood. */
export function isPrivate(field: Field, mark: unknown): boolean | undefined {
  if (typeof mark === 'object' && mark) return undefined;
  const text = String((mark as string | number | boolean | null | undefined) ?? '').trim();
  if (YES.test(text) || NO.test(text)) return YES.test(text) === (field === 'private');
  return OPEN.test(text) ? false : CLOSED.test(text) || undefined;
}

/** A system's `private` is what the row declares, and no mark on the row itself. */
export function listMarks({ kind, columns }: TableSchema): TableSchema['columns'] {
  return kind === 'system' ? [] : columns.filter(([field]) => field === 'private' || field === 'public');
}

/** Whether a line within these cells, as a row of its own, would be private. Two stray quotes can make valid CSV of that. */
export function holdsPrivateRow(
  cells: string[],
  delimiter: string,
  width: number,
  marks: TableSchema['columns'],
): boolean {
  const others = cells.map((cell, i) => (marks.some(([, column]) => column === i) ? '' : cell));
  const lines = marks.length ? others.join(delimiter).split(/[\r\n]+/) : [];
  return lines.some((line) => {
    const parts = line.replaceAll('"', '').split(delimiter);
    // A delimiter in a cell moves the mark away from one end of the line or the other.
    const isMarked = ([field, i]: [Field, number]): boolean =>
      parts.slice(i, i + parts.length - width + 1).some((part) => part.length < 20 && isPrivate(field, part));
    return parts.length >= width && marks.some(isMarked);
  });
}
