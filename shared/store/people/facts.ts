import { compareText } from '../../core/compare.ts';
import { type Activity, VERBS } from '../../domain/activity.ts';

/** What a segment holds: a fact or a name, with the app's sequence at its acceptance. */
export interface StoredFact extends Activity {
  sequence: number;
}

/** A tombstone for the facts with a lower sequence: those of one system, or all. */
export interface Erasure {
  system?: string;
  sequence: number;
  /** Rows of a table that are dated before this are not taken again. */
  time: number;
}

/** In place of a tag, which never holds a NUL. */
const NAME = '\0';

/**
 * Keys are hashes, so a person's readable ids are stored as facts too, and are erased as the others are. A name lasts as long
 * as what it came with: activity in `system`, the link of an account there, or with '', a merge.
 */
export function nameFact(person: string, system: string, sequence: number): StoredFact {
  return { system, resource: person, tag: NAME, verb: 'add', time: 0, sequence };
}

export const isName = ({ tag }: StoredFact): boolean => tag === NAME;

export const reaches = (erasure: Erasure, system?: string): boolean => !erasure.system || erasure.system === system;

export function isErased(
  erasures: readonly Erasure[],
  { system, sequence }: Pick<StoredFact, 'system' | 'sequence'>,
): boolean {
  return erasures.some((erasure) => sequence < erasure.sequence && reaches(erasure, system));
}

export function withoutErased(facts: StoredFact[], erasures: readonly Erasure[]): StoredFact[] {
  return erasures.length ? facts.filter((fact) => !isErased(erasures, fact)) : facts;
}

/** A last-writer-wins set: the latest fact for each system, resource and tag, whatever their order and repeats. */
export function mergeFacts(facts: readonly StoredFact[]): StoredFact[] {
  const bySubject = (a: StoredFact, b: StoredFact): number =>
    compareText(a.system, b.system) || compareText(a.tag, b.tag);
  const merged: StoredFact[] = [];
  for (const group of Map.groupBy(facts, ({ resource }) => resource).values()) {
    group.sort((a, b) => bySubject(a, b) || compareRecency(b, a));
    for (let i = 0; i < group.length; i++) if (!i || bySubject(group[i - 1], group[i])) merged.push(group[i]);
  }
  return merged;
}

function compareRecency(a: StoredFact, b: StoredFact): number {
  return (
    a.time - b.time ||
    VERBS.indexOf(a.verb) - VERBS.indexOf(b.verb) ||
    compareText(a.text ?? '', b.text ?? '') ||
    a.sequence - b.sequence
  );
}
