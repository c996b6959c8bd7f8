import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { personId } from '../../../shared/domain/activity.ts';
import { deleteErased } from '../../../shared/services/erasure/delete.ts';
import { erase, sweepErasures } from '../../../shared/services/erasure/erasures.ts';
import { chooseBucket, personKey } from '../../../shared/store/people/keys.ts';
import { linkPeople } from '../../../shared/services/identity/links.ts';
import { unlinkAccount } from '../../../shared/services/identity/unlink.ts';
import { queueRefresh } from '../../../shared/store/people/refresh-queue.ts';
import { readProfile } from '../../../shared/store/people/profiles.ts';
import { readBucket, readPerson } from '../../../shared/store/people/read.ts';
import { refreshPerson } from '../../../shared/services/identity/refresh.ts';
import { decompress } from '../../../shared/store/people/segments.ts';
import { writeActivity } from '../../../shared/services/identity/write.ts';
import { readSequence } from '../../../shared/store/sequence.ts';
import { dropSystem, ensureSystems } from '../../../shared/store/systems.ts';
import { drops, erasures, IDENTITIES, links, PeopleModel, unlinks, writes } from '../../people-model.ts';
import { knowledge, retried, simulate } from './simulation.ts';

// Routes that drop a system wait until cached states have expired. Here nothing is cached instead.
vi.mock('../../../shared/store/refresh-ahead.ts', () => ({ refreshAheadCache: () => (_key, load) => load() }));
// Ids decide the order of items, and a write is counted at random, so the seed has to decide both.
vi.mock('../../../shared/store/id.ts', () => ({
  randomId: () => Math.random().toString(16).slice(2, 12).padEnd(20, '0'),
}));

let apps = 0;

/** An app on a simulated store, with each operation as a task that is tried until it gets through. */
function open(seed, crashes) {
  const simulation = simulate(seed, { crashes });
  const { store, messages, random, run } = simulation;
  const app = { id: `app-${++apps}`, secret: `secret-${apps}` };

  const deliver = ({ type, who, fact, into, system, sequence }) =>
    retried(async () => {
      const delivery = { sequence, accepted: Date.now(), origin: 'own' };
      if (type === 'erase') return erase(store, app, personId(who), system);
      if (type === 'unlink') return unlinkAccount(store, app, personKey(app, personId(who)), knowledge);
      if (type === 'link') return (await linkPeople(store, app, [{ from: who, user: into.user }], delivery))[0];
      const { keys } = await writeActivity(store, app, [{ id: personId(who), activity: [fact] }], delivery);
      return queueRefresh(store, app, keys);
    });

  const handle = (message) =>
    retried(async () => {
      if (message.erasure) await deleteErased(store, app, message.erasure, knowledge);
      for (const key of message.people ?? [])
        await refreshPerson(store, app, key, knowledge, { thorough: message.thorough });
    });

  return {
    ...simulation,
    app,
    deliver,
    accept: async (operations) => {
      const [sequence] = await run(retried(() => readSequence(store, app)));
      return operations.map((operation) => ({ ...operation, sequence }));
    },
    /** Some of the queue's messages, of which some stay to be delivered again. */
    someRefreshes: () => {
      const taken = messages.splice(0);
      messages.push(...taken.filter(() => random() < 0.4));
      return taken.filter(() => random() < 0.6).map(handle);
    },
    sweep: async () => {
      await run(retried(() => sweepErasures(store, app)));
      while (messages.length) await run(...messages.splice(0).map(handle));
    },
    drop: async (name) => {
      await run(retried(() => ensureSystems(store, app, [{ name, private: false }])));
      await run(retried(() => dropSystem(store, app, name)));
    },
    tagsOf: (who) =>
      retried(async () => {
        const profile = (await readProfile(store, app, personId(who))) ?? [];
        return [...profile].flatMap(([name, { tags }]) => [...tags].map((tag) => `${name} ${tag.join(' ')}`)).sort();
      }),
  };
}

/** Operations that run at the same time, and then perhaps an erasure. */
const rounds = fc.array(
  fc.record({
    operations: fc.array(fc.oneof({ arbitrary: writes, weight: 2 }, { arbitrary: links, weight: 1 }), {
      minLength: 2,
      maxLength: 7,
    }),
    ending: fc.option(
      fc.oneof({ arbitrary: erasures, weight: 4 }, { arbitrary: drops, weight: 1 }, { arbitrary: unlinks, weight: 4 }),
      { freq: 3 },
    ),
  }),
  { minLength: 2, maxLength: 5 },
);

const RUNS = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 150) };

/** Plays the rounds amid repeats of earlier operations, refreshes and reads, and checks every read against the model. */
async function play(world, script) {
  const { run, random, deliver, someRefreshes } = world;
  const model = new PeopleModel();
  const sent = [];
  const noise = () => [...sent.filter(() => random() < 0.2).map(deliver), ...someRefreshes()];
  const check = async () => {
    const seen = await run(...IDENTITIES.map(world.tagsOf), ...noise());
    expect(seen.slice(0, IDENTITIES.length)).toEqual(IDENTITIES.map((who) => model.tagsOf(who)));
  };
  for (const { operations, ending } of script) {
    const accepted = await world.accept(operations);
    const outcomes = await run(...accepted.map(deliver), ...noise());
    accepted.forEach((operation, i) => outcomes[i] === 'taken' || model.apply(operation));
    // Only an id that is already somebody else's may be refused.
    for (const { who } of accepted.filter((_, i) => outcomes[i] === 'taken')) {
      expect(IDENTITIES.some((other) => other !== who && model.together(who, other))).toBe(true);
    }
    sent.push(...accepted);
    await check();
    if (!ending) continue;
    await (ending.type === 'drop' ? world.drop(ending.system) : run(deliver(ending), ...noise()));
    model.apply(ending);
    await check();
  }
  return model;
}

test('reads give what a simple model gives, however delivery is reordered, repeated or interrupted', async () => {
  const property = fc.asyncProperty(rounds, fc.nat(), async (script, seed) => {
    const world = open(seed, 0.01);
    const { store, app, run } = world;
    const model = await play(world, script);
    await world.sweep();

    // Builds and exports name each person once, with the ids that belong to them.
    for (const who of IDENTITIES) {
      const [person] = await run(retried(() => readPerson(store, app, personKey(app, personId(who)))));
      const group = IDENTITIES.filter((other) => model.together(who, other)).map(personId);
      if (!person) {
        expect([group.length, model.tagsOf(who)]).toEqual([1, []]);
        continue;
      }
      expect(new Set([person.id, ...person.aliases])).toEqual(new Set(group));
      const [bucket] = await run(retried(() => Array.fromAsync(readBucket(store, app, chooseBucket(person.key)))));
      expect(bucket.filter(({ id }) => group.includes(id)).map(({ id }) => id)).toEqual([person.id]);
    }
  });
  await fc.assert(property, RUNS);
});

test('links in bulk, with chains, cycles and rivals among them, end as in the model', async () => {
  const property = fc.asyncProperty(fc.array(writes), fc.array(links), fc.nat(), async (written, planned, seed) => {
    const { store, app, run, accept, deliver, someRefreshes, tagsOf } = open(seed, 0.002);
    const all = planned.map(({ who, into }) => ({ from: who, user: into.user }));
    const inBulk = retried(() => linkPeople(store, app, all, { sequence: 0, accepted: Date.now(), origin: 'table' }));
    const [outcomes] = await run(inBulk, inBulk, ...(await accept(written)).map(deliver), ...someRefreshes());
    const model = new PeopleModel();
    for (const operation of [...written, ...planned.filter((_, i) => outcomes[i] === 'linked')]) model.apply(operation);
    expect(planned.map(({ who, into }) => (model.together(who, into) ? 'linked' : 'taken'))).toEqual(outcomes);
    expect(await run(...IDENTITIES.map(tagsOf))).toEqual(IDENTITIES.map((who) => model.tagsOf(who)));
  });
  await fc.assert(property, { ...RUNS, numRuns: RUNS.numRuns / 3 });
});

test('a read sees all that was acknowledged before it, amid compactions and a merge', async () => {
  const [ann, bob] = IDENTITIES;
  const property = fc.asyncProperty(fc.nat(), async (seed) => {
    const { store, app, run, deliver, tagsOf } = open(seed, 0.005);
    const repeat = (times, task) => async () => {
      for (let i = 0; i < times; i++) await task(i);
    };
    const acknowledged = [];
    let merge = 'ahead';
    const write = async (i) => {
      const fact = { system: 'shop', resource: 'r', tag: `t${i >> 1}`, verb: 'add', time: 1 };
      await deliver({ type: 'write', who: ann, fact, sequence: 0 })();
      acknowledged.push(`shop ${fact.tag} 1`);
    };
    const read = async () => {
      const [expected, before] = [[...acknowledged], merge];
      const seen = await tagsOf(ann)();
      // Until a merge is acknowledged, what it moves may be on its way.
      if (before === merge && merge !== 'running') expect(seen).toEqual(expect.arrayContaining(expected));
    };
    const refresh = retried(() => refreshPerson(store, app, personKey(app, 'ann'), knowledge, { thorough: true }));
    const mergeLater = async () => {
      await repeat(seed % 16, read)();
      merge = 'running';
      await deliver({ type: 'link', who: ann, into: bob, sequence: 0 })();
      merge = 'done';
    };
    await run(repeat(8, write), repeat(6, refresh), repeat(6, refresh), repeat(12, read), repeat(12, read), mergeLater);
    await run(read);
  });
  await fc.assert(property, RUNS);
});

test('activity counts as of its acceptance, however late it first arrives', async () => {
  const operations = fc.array(fc.oneof(writes, writes, links, erasures), { maxLength: 14 });
  const property = fc.asyncProperty(operations, fc.nat(), async (script, seed) => {
    const world = open(seed, 0.01);
    const model = new PeopleModel();
    const late = [];
    for (const planned of script) {
      const [operation] = await world.accept([planned]);
      if (operation.type === 'write') late.push(operation);
      const [outcome] = operation.type === 'write' ? [] : await world.run(world.deliver(operation));
      if (outcome !== 'taken') model.apply(operation);
    }
    await world.run(...late.map(world.deliver), ...world.someRefreshes());
    expect(await world.run(...IDENTITIES.map(world.tagsOf))).toEqual(IDENTITIES.map((who) => model.tagsOf(who)));
  });
  const [ann, , , account] = IDENTITIES;
  const fact = { system: account.system, resource: 'r', tag: 'jazz', verb: 'add', time: 1 };
  const erasure = { type: 'erase', who: ann };
  const erasedTwice = [
    { type: 'link', who: account, into: ann },
    erasure,
    { type: 'write', who: account, fact },
    erasure,
  ];
  await fc.assert(property, { ...RUNS, examples: [[erasedTwice, 0]] });
});

test('once everybody is erased and the sweep has run, the table holds no id and no tag', async () => {
  const property = fc.asyncProperty(rounds, fc.nat(), async (script, seed) => {
    const world = open(seed, 0.01);
    await play(world, script);
    for (const who of IDENTITIES) await world.run(world.deliver({ type: 'erase', who }), ...world.someRefreshes());
    await world.sweep();
    const held = [...world.items.values()].map((item) =>
      JSON.stringify({ ...item, data: item.data && decompress(item.data) }),
    );
    expect(held.filter((item) => /"(ann|bob|cy|jazz|folk)"|u0000ann/.test(item))).toEqual([]);
  });
  await fc.assert(property, { ...RUNS, numRuns: RUNS.numRuns / 3 });
});

test('erasures are repeated on a table that is restored from before them', async () => {
  const world = open(1, 0);
  const [ann, bob, cy] = IDENTITIES;
  const fact = { system: 'shop', resource: 'r', tag: 'jazz', verb: 'add', time: 1 };
  await world.run(...[ann, bob, cy].map((who) => world.deliver({ type: 'write', who, fact, sequence: 0 })));
  const backup = new Map(world.items);
  await world.run(world.deliver({ type: 'link', who: bob, into: ann, sequence: 0 }));
  await world.run(world.deliver({ type: 'erase', who: ann }));
  await world.sweep();

  world.items.clear();
  for (const [key, item] of backup) world.items.set(key, item);
  await world.sweep();
  expect(await world.run(...[ann, bob, cy].map(world.tagsOf))).toEqual([[], [], ['shop jazz 1']]);

  // Each is repeated once, so that a fresh start lasts.
  const [again] = await world.accept([{ type: 'write', who: ann, fact }]);
  await world.run(world.deliver(again));
  await world.sweep();
  expect(await world.run(world.tagsOf(ann))).toEqual([['shop jazz 1']]);
});

test('the sweep finishes an erasure that got no further than its receipt, unless it was repeated', async () => {
  const { store, app, run, deliver, sweep, tagsOf } = open(1, 0);
  const [ann, bob] = IDENTITIES;
  const fact = { system: 'shop', resource: 'r', tag: 'jazz', verb: 'add', time: 1 };
  for (const who of [ann, bob]) {
    await run(deliver({ type: 'write', who, fact, sequence: 0 }));
    vi.spyOn(store.table, 'update').mockRejectedValueOnce(new Error('Cut off'));
    await expect(run(() => erase(store, app, who.user))).rejects.toThrow('Cut off');
  }
  await run(deliver({ type: 'erase', who: bob }));
  await run(deliver({ type: 'write', who: bob, fact, sequence: (await run(() => readSequence(store, app)))[0] }));
  await sweep();
  expect(await run(tagsOf(ann), tagsOf(bob))).toEqual([[], ['shop jazz 1']]);
});

test('a write that lands at the former user after an unlink is not in their profile, and goes to the account', async () => {
  const { store, app, run, deliver, tagsOf, sweep } = open(1, 0);
  const [ann, , , account] = IDENTITIES;
  const fact = { system: account.system, resource: 'r', tag: 'jazz', verb: 'add', time: 1 };
  await run(deliver({ type: 'link', who: account, into: ann, sequence: 0 }));
  const { putAll } = store.table;
  vi.spyOn(store.table, 'putAll').mockImplementationOnce(async (...all) => {
    await unlinkAccount(store, app, personKey(app, personId(account)), knowledge);
    return putAll(...all);
  });
  await run(deliver({ type: 'write', who: account, fact, sequence: 0 }));
  expect(await run(tagsOf(ann))).toEqual([[]]);
  await sweep();
  expect(await run(tagsOf(ann), tagsOf(account))).toEqual([[], ['shop jazz 1']]);
});

test('one refresh serves a whole burst, even while more events arrive', async () => {
  const { store, app, run, deliver, items, messages } = open(1, 0);
  const write = (tag) => {
    const fact = { system: 'shop', resource: 'r', tag, verb: 'add', time: 1 };
    return run(deliver({ type: 'write', who: IDENTITIES[0], fact, sequence: 0 }));
  };
  const refresh = async (message) => {
    await run(() => refreshPerson(store, app, message.people[0], knowledge, message));
    return [...items.values()].find((item) => item.covers).version;
  };
  let now = 0;
  vi.spyOn(Date, 'now').mockImplementation(() => ++now);
  onTestFinished(() => void vi.restoreAllMocks());
  await write('first');
  await write('second');
  const version = await refresh(messages[0]);
  await write('third');
  expect(await refresh(messages[1])).toBe(version);
  expect(await refresh(messages[2])).not.toBe(version);
});
