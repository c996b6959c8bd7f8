import type { Activity, Identity, System } from '../domain/activity.ts';
import type { ListedResource, Resource } from '../domain/resource.ts';
import { Problem } from '../core/problem.ts';
import type { FileLayout, Skip } from '../contract/import-report.ts';

/** A row that has been parsed and validated. */
export type ParsedRow =
  | { kind: 'activity'; person: string; facts: Activity[] }
  | { kind: 'resource'; resource: Resource & Partial<ListedResource> }
  | { kind: 'link'; from: Identity; user: string }
  | { kind: 'system'; system: System }
  | { kind: 'skipped'; reason: Skip }
  | { kind: 'rejected'; message: string };

/** A parsed row with its line, the layout of the file whose rows follow, or a note for the report. */
export type ImportRecord =
  | (ParsedRow & { line: number; file?: string })
  | { kind: 'layout'; layout: FileLayout }
  | { kind: 'note'; note: string };

/** Why one row is rejected. Reports outlive erasure, so it never quotes a cell. */
export function badRow(message: string): Problem {
  return new Problem(400, message);
}
