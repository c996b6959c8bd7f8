import type { Activity, Person } from '../../domain/activity.ts';
import type { App } from '../../store/app.ts';
import type { Store } from '../../store/store.ts';
import { type ResolvedIdentity, resolveIdentities } from '../../store/people/control.ts';
import { type StoredFact, nameFact, toAccount } from '../../store/people/facts.ts';
import { personKey } from '../../store/people/keys.ts';
import { hasRoom } from './capacity.ts';
import { type Delivery, isUnwanted, keepLastSent, settleTime, toOrder } from './delivery.ts';
import { type FactsForRoot, putFacts } from './forward.ts';

interface Written {
  /** The people whose profiles are now behind, for `queueRefresh`. */
  keys: string[];
  /** How many facts were stored. */
  stored: number;
  /** The facts that were left out because their person had been erased. */
  skipped: Activity[];
  /** The people of whom nothing was stored, because they would hold too much. */
  refused: Person[];
}

/** Stores facts for good: the next read sees them. An id may come several times, in the order sent. Times are whole numbers. */
export async function writeActivity(
  store: Store,
  app: App,
  people: readonly Person[],
  delivery: Delivery,
): Promise<Written> {
  const ids = [...new Set(people.map(({ id }) => id))];
  const keys = ids.map((id) => personKey(app, id));
  const identities = new Map((await resolveIdentities(store, app, keys)).map((identity, i) => [ids[i], identity]));
  const identify = ({ id }: Person): ResolvedIdentity => identities.get(id)!;
  const written: Omit<Written, 'keys'> = { stored: 0, skipped: [], refused: [] };
  const writes: FactsForRoot[] = [];
  for (const [root, group] of Map.groupBy(people, (person) => identify(person).root)) {
    const sent: Sent = { wanted: [], skipped: [], names: new Map() };
    for (const person of group) addSent(person, identify(person), delivery, sent);
    const activity = keepLastSent(sent.wanted, delivery);
    const facts = activity.concat([...sent.names.values()]);
    if (await hasRoom(store, app, identify(group[0]), facts)) {
      writes.push({ root, facts });
      written.stored += activity.length;
      for (const fact of sent.skipped) written.skipped.push(fact);
    } else {
      written.refused.push(...group);
    }
  }
  return { ...written, keys: await putFacts(store, app, writes) };
}

/** What is sent for one root. */
interface Sent {
  wanted: StoredFact[];
  skipped: Activity[];
  /** The root's name in each system that it is itself active in. */
  names: Map<string, StoredFact>;
}

function addSent({ id, activity }: Person, identity: ResolvedIdentity, delivery: Delivery, into: Sent): void {
  const sequence = Math.max(delivery.sequence, identity.since);
  const [account, order] = [toAccount(id), toOrder(delivery)];
  for (const fact of activity) {
    if (isUnwanted(identity, fact, delivery)) {
      into.skipped.push(fact);
      continue;
    }
    const { system, resource, tag, verb, text } = fact;
    const time = settleTime(fact.time, delivery);
    into.wanted.push({ system, resource, tag, verb, time, text, sequence, account, order: time ? 0 : order });
    if (!identity.path.length && !into.names.has(system)) into.names.set(system, nameFact(id, system, sequence));
  }
}
