import { parseEach } from '../../shared/contract/batch.ts';
import { eventInput } from '../../shared/contract/event.ts';
import { parse } from '../../shared/contract/parse.ts';
import type { peopleRoutes } from '../../shared/contract/routes/people.ts';
import { type Person, personId, type System } from '../../shared/domain/activity.ts';
import { type Event, toFacts } from '../../shared/domain/events.ts';
import { queueRefresh } from '../../shared/store/people/refresh-queue.ts';
import { OVER_LIMIT } from '../../shared/services/identity/capacity.ts';
import { writeActivity } from '../../shared/services/identity/write.ts';
import { readSequence } from '../../shared/store/sequence.ts';
import { cachedState } from '../../shared/store/state.ts';
import { ensureSystems } from '../../shared/store/systems.ts';
import type { Handlers } from './context.ts';

const PREDATES_ERASURE = 'time: The person has been erased, and this is dated before that or in the future';

export const postEvents: Handlers<typeof peopleRoutes>['postEvents'] = async ({ events }, { store, app, bill }) => {
  const now = Date.now();
  const { valid, rejected } = parseEach(events, (entry) => read(parse(eventInput, entry), now));

  const [sequence, state] = await Promise.all([readSequence(store, app), cachedState(store, app)]);
  const added = valid.map(({ system }) => system).filter(({ name }) => !state.systems.some((s) => s.name === name));
  if (added.length) await ensureSystems(store, app, added, sequence);
  const written = await writeActivity(store, app, valid, { sequence, accepted: now, origin: 'events' });

  const [skipped, refused] = [new Set(written.skipped), new Set<Person>(written.refused)];
  const indexes = [...new Set(events.keys()).difference(new Set(rejected.map(({ index }) => index)))];
  valid.forEach((person, i) => {
    if (refused.has(person)) rejected.push({ index: indexes[i], message: `user: ${OVER_LIMIT}` });
    else if (skipped.has(person.activity[0])) rejected.push({ index: indexes[i], message: PREDATES_ERASURE });
  });
  await queueRefresh(store, app, written.keys, { changes: written.stored });
  bill('assignments', written.stored);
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
