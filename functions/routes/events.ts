import { parseEach } from '../../shared/contract/batch.ts';
import { eventInput } from '../../shared/contract/event.ts';
import { parse } from '../../shared/contract/parse.ts';
import type { peopleRoutes } from '../../shared/contract/routes/people.ts';
import { type Activity, type Person, personId, type System } from '../../shared/domain/activity.ts';
import { type Event, toFacts } from '../../shared/domain/events.ts';
import { queueRefresh } from '../../shared/store/people/refresh-queue.ts';
import { writeActivity } from '../../shared/services/identity/write.ts';
import { readSequence } from '../../shared/store/sequence.ts';
import { cachedState } from '../../shared/store/state.ts';
import { ensureSystems } from '../../shared/store/systems.ts';
import type { Handlers } from './context.ts';

const PREDATES_ERASURE = 'time: The person has been erased since, so this is not stored again';

export const postEvents: Handlers<typeof peopleRoutes>['postEvents'] = async ({ events }, { store, app, bill }) => {
  const now = Date.now();
  const { valid, rejected } = parseEach(events, (entry) => read(parse(eventInput, entry), now));

  const [sequence, state] = await Promise.all([readSequence(store, app), cachedState(store, app)]);
  const added = valid.map(({ system }) => system).filter(({ name }) => !state.systems.some((s) => s.name === name));
  if (added.length) await ensureSystems(store, app, added, sequence);
  const people = [...Map.groupBy(valid, ({ id }) => id)].map(([id, own]) => ({ id, activity: inOrderSent(own, now) }));
  const written = await writeActivity(store, app, people, { sequence, origin: 'events' });

  const skipped = new Set(written.skipped);
  const indexes = [...new Set(events.keys()).difference(new Set(rejected.map(({ index }) => index)))];
  valid.forEach(({ activity }, i) => {
    if (activity.some((fact) => skipped.has(fact))) rejected.push({ index: indexes[i], message: PREDATES_ERASURE });
  });
  const stored = people.reduce((sum, { activity }) => sum + activity.length, -skipped.size);
  await queueRefresh(store, app, written.keys, { changes: stored });
  bill('assignments', stored);
  return { accepted: events.length - rejected.length, rejected: rejected.sort((a, b) => a.index - b.index) };
};

function read(event: Event, now: number): Person & { system: System } {
  const { system, user, account } = event;
  return {
    id: personId(account ? { system, account } : { user: user! }),
    system: { name: system, private: Boolean(account) },
    activity: toFacts(event, now),
  };
}

/** Events without a time share the call's. Where they disagree, the last one sent holds, and not the removal. */
function inOrderSent(events: readonly Person[], now: number): Activity[] {
  const facts = events.flatMap(({ activity }) => activity);
  const undated = facts.filter(({ time }) => time === now);
  const last = new Map(undated.map((fact) => [`${fact.system}\0${fact.resource}\0${fact.tag}`, fact]));
  return [...facts.filter(({ time }) => time !== now), ...last.values()];
}
