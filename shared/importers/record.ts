import type { Activity, Identity, System } from '../domain/activity.ts';
import type { ListedResource, Resource } from '../domain/resource.ts';
import { Problem } from '../core/problem.ts';
import type { FileLayout, Skip } from '../contract/import-report.ts';

/** What a row of a file means. */
export type Meaning =
  | { kind: 'activity'; person: string; facts: Activity[] }
  | { kind: 'resource'; resource: Resource & Partial<ListedResource> }
  | { kind: 'link'; from: Identity; user: string }
  | { kind: 'system'; system: System }
  | { kind: 'skipped'; reason: Skip }
  | { kind: 'rejected'; message: string };

/** A row with its place, the announcement of the file whose rows follow, or a remark on them. */
export type ImportRecord =
  | (Meaning & { line: number; file?: string })
  | { kind: 'reading'; reading: FileLayout }
  | { kind: 'note'; note: string };

/** Why one row is rejected. Reports outlive erasure, so it never quotes a cell. */
export function badRow(message: string): Problem {
  return new Problem(400, message);
}
