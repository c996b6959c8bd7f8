import { compareText } from '../../core/compare.ts';
import { type Activity, VERBS } from '../../domain/activity.ts';

/** What a segment holds: a fact or a name, with the app's sequence at its acceptance. */
export interface StoredFact extends Activity {
  sequence: number;
}

/** Withdraws the entries that are stamped below it: those of one system, or all. */
export interface Erasure {
  system?: string;
  sequence: number;
  /** Rows of a table that are dated before this are not taken again. */
  time: number;
}

/** In place of a tag, which never holds a NUL. */
const NAME = '\0';

/**
 * Keys are hashes, so a person's readable ids are entries too, and are erased as the others are. A name lasts as long
 * as what it came with: activity in `system`, the link of an account there, or with '', a merge.
 */
export function nameEntry(person: string, system: string, sequence: number): StoredFact {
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

export function surviving(entries: StoredFact[], erasures: readonly Erasure[]): StoredFact[] {
  return erasures.length ? entries.filter((entry) => !isErased(erasures, entry)) : entries;
}

/** The latest entry for each system, resource and tag. Neither the order of the entries nor repeats change it. */
export function merge(entries: readonly StoredFact[]): StoredFact[] {
  const bySubject = (a: StoredFact, b: StoredFact): number =>
    compareText(a.system, b.system) || compareText(a.tag, b.tag);
  const merged: StoredFact[] = [];
  for (const group of Map.groupBy(entries, ({ resource }) => resource).values()) {
    group.sort((a, b) => bySubject(a, b) || byAge(b, a));
    for (let i = 0; i < group.length; i++) if (!i || bySubject(group[i - 1], group[i])) merged.push(group[i]);
  }
  return merged;
}

function byAge(a: StoredFact, b: StoredFact): number {
  return (
    a.time - b.time ||
    VERBS.indexOf(a.verb) - VERBS.indexOf(b.verb) ||
    compareText(a.text ?? '', b.text ?? '') ||
    a.sequence - b.sequence
  );
}
