import type { ComponentChildren, VNode } from 'preact';
import type { List, Load } from '../load.ts';
import { Icon, type IconName } from './icon.tsx';

interface LoadedProps<T> {
  load: Load<T>;
  /** How many placeholder rows to show while loading. */
  rows?: number;
  children: (value: T) => ComponentChildren;
}

export function Loaded<T>({ load: { value, error, busy, reload }, rows = 4, children }: LoadedProps<T>): VNode {
  if (error) return <Failure error={error} onRetry={reload} />;
  if (value === undefined) return <Skeleton rows={rows} />;
  return (
    <div class="loaded stack" aria-busy={busy}>
      {children(value)}
    </div>
  );
}

export function Listed<Row>(props: {
  load: Load<List<Row>>;
  empty: VNode;
  children: (rows: Row[]) => ComponentChildren;
}): VNode {
  return (
    <Loaded load={props.load}>
      {({ rows, showMore }) => (
        <>
          {rows.length ? props.children(rows) : showMore ? <Empty title="Nothing so far" /> : props.empty}
          {showMore && (
            <button class="quiet more" onClick={showMore}>
              Show more
            </button>
          )}
        </>
      )}
    </Loaded>
  );
}

export function Skeleton({ rows }: { rows: number }): VNode {
  return (
    <div class="skeleton" role="status" aria-label="Loading" aria-busy="true">
      {Array.from({ length: rows }, () => (
        <span />
      ))}
    </div>
  );
}

export function Failure({ error, onRetry }: { error: { message: string }; onRetry?: () => void }): VNode {
  return (
    <div class="failure" role="alert">
      <Icon name="alert" />
      <p>{error.message}</p>
      {onRetry && <button onClick={onRetry}>Try again</button>}
    </div>
  );
}

export function Empty(props: { icon?: IconName; title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      {props.icon && <Icon name={props.icon} />}
      <strong>{props.title}</strong>
      {props.children && <p class="muted">{props.children}</p>}
    </div>
  );
}
