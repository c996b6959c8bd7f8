import type { ComponentChildren, VNode } from 'preact';
import { formatNumber } from '../format.ts';

export interface Column<Row> {
  head: string;
  cell: (row: Row) => ComponentChildren;
  /** Figures are set to the right, as any column of numbers is. So are actions, whose head is only read aloud. */
  kind?: 'figure' | 'actions';
}

interface Props<Row> {
  label: string;
  /** At least one. */
  rows: readonly Row[];
  columns: Column<Row>[];
  /** Needed where rows come and go, and their cells hold state. */
  keyOf?: (row: Row) => string;
}

/** It may scroll sideways, so it can take the focus. */
export function Table<Row>({ label, rows, columns, keyOf }: Props<Row>): VNode {
  const kinds = columns.map(({ kind, cell }) => (typeof cell(rows[0]) === 'number' ? 'figure' : kind));
  const shown = (value: ComponentChildren): ComponentChildren =>
    typeof value === 'number' ? formatNumber(value) : value;
  return (
    <div class="scroller" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map(({ head, kind }, i) => (
              <th class={kinds[i]}>{kind === 'actions' ? <span class="unseen">{head}</span> : head}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf?.(row)}>
              {columns.map(({ head, cell }, i) => (
                <td class={kinds[i]} data-head={head}>
                  {shown(cell(row))}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
