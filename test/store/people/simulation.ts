import { setImmediate as settle } from 'node:timers/promises';
import { seededRandom } from '../../../shared/core/hash.ts';
import { buildKnowledge } from '../../../shared/knowledge/build.ts';
import { NO_TABLES } from '../../../shared/knowledge/tables.ts';

export const { knowledge } = await buildKnowledge(
  { ...NO_TABLES, articles: () => [['Jazz', 'Music']] },
  { name: 'tiny', topics: { Music: ['Music'] } },
);

class Crash extends Error {}

/**
 * A store in memory whose every step, down to one item of a Query or a batch, waits for its turn in a seeded order.
 * A step may fail before it takes effect, or after.
 */
export function simulate(seed, { crashes = 0 } = {}) {
  const random = seededRandom(seed);
  Math.random = seededRandom(seed + 1);
  const items = new Map();
  const objects = new Map();
  const messages = [];
  const waiting = [];
  let clock = 0;

  async function step(effect) {
    // A few steps are put off for very long, as when a Lambda is frozen.
    await new Promise((resolve) => waiting.push({ resolve, due: clock + random() * (random() < 0.08 ? 150 : 1) }));
    if (random() < crashes / 2) throw new Crash();
    const result = effect();
    if (random() < crashes / 2) throw new Crash();
    return result;
  }

  /** Runs the tasks to their ends, along with whatever a failed one left under way. */
  async function run(...tasks) {
    const results = Promise.all(tasks.map((task) => task()));
    results.catch(() => {});
    for (await settle(); waiting.length; await settle()) {
      waiting.sort((a, b) => b.due - a.due);
      const next = waiting.pop();
      clock = next.due;
      next.resolve();
    }
    return results;
  }

  const at = ({ pk, sk }) => `${pk}\0${sk}`;
  const itemAfter = (pk, after, { prefix = '', from = '', to = '\uffff' }) =>
    [...items.values()]
      .filter(
        (item) => item.pk === pk && item.sk > after && item.sk >= from && item.sk <= to && item.sk.startsWith(prefix),
      )
      .reduce((first, item) => (first && first.sk < item.sk ? first : item), undefined);

  const table = {
    get: (_type, key) => step(() => items.get(at(key))),
    getAll: async (type, keys) => (await Promise.all(keys.map((key) => table.get(type, key)))).filter(Boolean),
    async *queryRaw(pk, range = {}) {
      // Handlers have the app's state in memory.
      const read = pk.endsWith('#state') ? (effect) => effect() : step;
      let item = { sk: '' };
      while ((item = await read(() => itemAfter(pk, item.sk, range)))) yield item;
    },
    query: (_type, pk, range) => table.queryRaw(pk, range),
    listRaw: (pk, range) => Array.fromAsync(table.queryRaw(pk, range)),
    list: (_type, pk, range) => table.listRaw(pk, range),
    put: (type, item, condition) =>
      step(() => {
        const old = items.get(at(item));
        if (condition && old && old.version !== condition.values.version) return false;
        items.set(at(item), { ...item, format: type.version });
        // The SDK may repeat a request that has taken effect, and then reports that its condition failed.
        return !condition || random() >= crashes;
      }),
    update: (type, key, { set, values }) =>
      step(() => {
        const old = items.get(at(key)) ?? {};
        const known = { zero: 0, one: 1, ...values };
        const valueOf = (term) => old[/#(\w+)/.exec(term)?.[1]] ?? known[/:(\w+)/.exec(term)[1]];
        const changes = set.map((clause) => {
          const [name, sum] = clause.slice(1).split(' = ');
          return [
            name,
            sum
              .split(' + ')
              .map(valueOf)
              .reduce((a, b) => a + b),
          ];
        });
        items.set(at(key), { ...old, ...key, format: type.version, ...Object.fromEntries(changes) });
        return items.get(at(key));
      }),
    putAll: (type, all) => Promise.all(all.map((item) => table.put(type, item))),
    deleteAll: (keys) => Promise.all(keys.map((key) => step(() => items.delete(at(key))))),
  };
  const store = {
    table,
    bucket: {
      save: (_type, key, data) => step(() => objects.set(key, data)),
      load: (_type, key) => step(() => objects.get(key)),
      delete: (keys) => step(() => keys.forEach((key) => objects.delete(key))),
      list: (prefix) =>
        Array.from<string>(objects.keys())
          .filter((key) => key.startsWith(prefix))
          .sort()
          .map((key) => ({ key })),
    },
    refreshQueue: { send: (sent) => step(() => messages.push(...sent)) },
    erasureQueue: { send: (sent) => step(() => messages.push(...sent)) },
    buildQueue: { send: () => step(() => {}) },
  };
  return { store, items, messages, random, run };
}

/** A task that is tried again until it gets through, as a caller or a queue would. */
export const retried = (task) => async () => {
  for (;;) {
    try {
      return await task();
    } catch (error) {
      if (!(error instanceof Crash)) throw error;
    }
  }
};
