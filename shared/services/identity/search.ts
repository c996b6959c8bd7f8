import { parseIdentity } from '../../domain/activity.ts';
import type { App } from '../../store/app.ts';
import type { Store } from '../../store/store.ts';
import { personKey } from '../../store/people/keys.ts';
import { readPeople, readPerson, type StoredPerson } from '../../store/people/read.ts';

export interface PeopleSearch {
  /** Part of an id or of an alias, in any case. */
  search?: string;
  system?: string;
  limit: number;
  /** The key to start at. */
  cursor?: string;
}

/** Keys are hashes, so a search has to look at everybody. One page stops after about this many facts. */
const FACTS_PER_PAGE = 500_000;
/** Reading a person costs about as much as this many of their facts. */
const FACTS_PER_PERSON = 50;

/** The user whose id is the search comes first, and the others in key order. */
export async function searchPeople(
  store: Store,
  app: App,
  { search = '', system, limit, cursor }: PeopleSearch,
): Promise<{ people: StoredPerson[]; next?: string }> {
  const part = search.toLowerCase();
  const isNamed = (id: string): boolean => {
    const identity = parseIdentity(id);
    return ('user' in identity ? identity.user : identity.account).toLowerCase().includes(part);
  };
  const matches = ({ id, aliases, activity }: StoredPerson): boolean =>
    [id, ...aliases].some(isNamed) &&
    (!system || activity.some((fact) => fact.system === system && fact.verb !== 'remove'));

  const exact = search ? await readPerson(store, app, personKey(app, search)) : undefined;
  const people = exact && !cursor && matches(exact) ? [exact] : [];
  let facts = 0;
  for await (const person of readPeople(store, app, cursor)) {
    if (people.length === limit || facts > FACTS_PER_PAGE) return { people, next: person.key };
    facts += person.activity.length + FACTS_PER_PERSON;
    if (person.key !== exact?.key && matches(person)) people.push(person);
  }
  return { people };
}
