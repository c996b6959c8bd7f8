/** Whose activity it is: the app's user, or an account that means something only within its system. */
export type Identity = { user: string } | { system: string; account: string };

/** One string for an identity. Ids never hold a NUL, so an account cannot be mistaken for a user. */
export function personId(identity: Identity): string {
  return 'user' in identity ? identity.user : `\0${identity.system}\0${identity.account}`;
}

export function parseIdentity(person: string): Identity {
  if (!person.startsWith('\0')) return { user: person };
  const [, system, account] = person.split('\0');
  return { system, account };
}

/** At equal times a later verb of this list wins. `dislike` is an interaction that was seen but not liked. */
export const VERBS = ['add', 'dislike', 'remove'] as const;

/** One fact about a person. For each system, resource and tag, the latest fact holds. */
export interface Activity {
  system: string;
  /** '' for a stated interest. */
  resource: string;
  /** Normalised; '' for an interaction. */
  tag: string;
  verb: (typeof VERBS)[number];
  /** Milliseconds since 1970; 0 when a file gave none. */
  time: number;
  /** The title or post text that came with it. It belongs to the person, not to the catalogue. */
  text?: string;
  /** Once stored: the `personId` of the account that it came from, or '' for a user's own. */
  account?: string;
}

/** Room that a fact takes beside its strings. */
const FACT_SIZE = 50;

/** Roughly the characters that facts take. Neighbours with one resource share its id and a text. */
export function measureActivity(facts: readonly Activity[]): number {
  let size = 0;
  facts.forEach(({ resource, tag, text = '' }, i) => {
    const before = i ? facts[i - 1] : undefined;
    size += FACT_SIZE + tag.length;
    if (resource !== before?.resource) size += resource.length + text.length;
    else if (text !== before.text) size += text.length;
  });
  return size;
}

/** A wrong time zone puts a time less far ahead than this. One further ahead says nothing of when it happened. */
export const MAX_AHEAD_MS = 86_400_000;

export interface Person {
  /** See `personId`. */
  id: string;
  /** Merged: one fact for each system, resource and tag. */
  activity: Activity[];
}

export interface System {
  name: string;
  /** A private system only informs profiles: it is never a target, and nothing in it is shown to anybody else. */
  private: boolean;
}
