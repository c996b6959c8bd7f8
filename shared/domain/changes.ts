import type { ListedResource, Resource } from './resource.ts';

/** An accepted change to the catalogue. Changes apply in the order of `sequence` and `position`, however they arrive. */
export interface ResourceChange extends ListedResource {
  sequence: number;
  /** Its place in the request or file. */
  position: number;
}

const FIELDS = [
  'title',
  'text',
  'url',
  'tags',
  'labels',
  'score',
  'votes',
  'hidden',
] as const satisfies (keyof Resource)[];

/** The changes of each resource, in order. */
export function groupHistories(changes: readonly ResourceChange[]): ResourceChange[][] {
  const ordered = changes.toSorted((a, b) => a.sequence - b.sequence || a.position - b.position);
  return [...Map.groupBy(ordered, ({ system, id }) => `${system}\0${id}`).values()];
}

/** Applies one resource's history to what it was before. */
export function applyChanges(history: readonly ResourceChange[], before?: ListedResource): ListedResource {
  let resource = before && { ...before };
  for (const change of history) {
    const { system, id, added, deleted } = change;
    if (deleted) resource = { system, id, added, deleted };
    else if (!resource || resource.deleted) resource = { system, id, added };
    for (const field of FIELDS) if (change[field] !== undefined) Object.assign(resource, { [field]: change[field] });
  }
  return resource!;
}

/** Log compaction: drops from one resource's history whatever a later change has overwritten. */
export function compactHistory(history: readonly ResourceChange[]): ResourceChange[] {
  const deletion = history.findLastIndex(({ deleted }) => deleted);
  const written = new Set<string>();
  const kept: ResourceChange[] = [];
  for (let i = history.length - 1; i > deletion; i--) {
    const change = { ...history[i] };
    const before = written.size;
    for (const field of FIELDS) {
      if (written.has(field)) delete change[field];
      else if (change[field] !== undefined) written.add(field);
    }
    // The first change says when the resource was added.
    if (written.size > before || i === deletion + 1) kept.unshift(change);
  }
  return deletion < 0 ? kept : [history[deletion], ...kept];
}
