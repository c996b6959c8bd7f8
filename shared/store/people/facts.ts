import { compareText } from '../../core/compare.ts';
import { type Activity, parseIdentity, VERBS } from '../../domain/activity.ts';

/** What a segment holds: a fact or a name, with the app's sequence at its acceptance. */
export interface StoredFact extends Activity {
  sequence: number;
  /** Among undated facts the highest holds: that of the later upload, and of the later part of a file. */
  order?: number;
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
  return { system, resource: person, tag: NAME, verb: 'add', time: 0, sequence, account: toAccount(person) };
}

export const toAccount = (person: string): string => ('account' in parseIdentity(person) ? person : '');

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

/**
 * Format 1 did not keep which account a fact came from. Where a person had one account in a system, its facts are taken
 * for that account's, and otherwise for the user's own.
 */
export function attributeToAccounts(facts: readonly StoredFact[]): void {
  const unknown = facts.filter(({ account }) => account === undefined);
  const soleAccounts = new Map<string, string>();
  for (const { system, resource } of unknown.filter((fact) => isName(fact) && toAccount(fact.resource))) {
    soleAccounts.set(system, (soleAccounts.get(system) ?? resource) === resource ? resource : '');
  }
  for (const fact of unknown) {
    fact.account = isName(fact) ? toAccount(fact.resource) : (soleAccounts.get(fact.system) ?? '');
  }
}

/** A last-writer-wins set: the latest fact for each system, resource and tag, whatever their order and repeats. */
export const mergeFacts = (facts: readonly StoredFact[]): StoredFact[] => keepLatest(facts, bySubject);

/** As `mergeFacts` for each account apart, so that one that is unlinked can take its own facts along. */
export const mergeByAccount = (facts: readonly StoredFact[]): StoredFact[] =>
  keepLatest(facts, (a, b) => bySubject(a, b) || compareText(a.account ?? '', b.account ?? ''));

const bySubject = (a: StoredFact, b: StoredFact): number =>
  compareText(a.system, b.system) || compareText(a.tag, b.tag);

const byText = (a: StoredFact, b: StoredFact): number => compareText(a.text ?? '', b.text ?? '');

function keepLatest(facts: readonly StoredFact[], compare: typeof bySubject): StoredFact[] {
  const merged: StoredFact[] = [];
  for (const group of Map.groupBy(facts, ({ resource }) => resource).values()) {
    group.sort((a, b) => compare(a, b) || compareRecency(b, a));
    const latest = group.filter((fact, i) => !i || compare(group[i - 1], fact));
    // Facts that share a text stay together, so that it is measured and stored once.
    for (const fact of latest.sort(byText)) merged.push(fact);
  }
  return merged;
}

function compareRecency(a: StoredFact, b: StoredFact): number {
  return (
    a.time - b.time ||
    (a.order ?? 0) - (b.order ?? 0) ||
    VERBS.indexOf(a.verb) - VERBS.indexOf(b.verb) ||
    byText(a, b) ||
    a.sequence - b.sequence
  );
}
