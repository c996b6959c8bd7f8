import { setTimeout as sleep } from 'node:timers/promises';
import type { peopleRoutes } from '../../shared/contract/routes/people.ts';
import { unknownSystem } from '../../shared/domain/corpus.ts';
import { requestBuild } from '../../shared/services/builds/schedule.ts';
import { refreshEverybody } from '../../shared/store/people/refresh-queue.ts';
import { readState, STATE_CACHE_MS } from '../../shared/store/state.ts';
import { declareSystem, dropSystem } from '../../shared/store/systems.ts';
import type { Context, Handlers } from './context.ts';

const UNCOUNTED = { users: 0, resources: 0, assignments: 0, interactions: 0, distinctTags: 0 };

export const systemsHandlers: Pick<Handlers<typeof peopleRoutes>, 'listSystems' | 'putSystem' | 'deleteSystem'> = {
  async listSystems({ limit, cursor }, { store, app }) {
    const { systems, model } = await readState(store, app);
    const counts = new Map(model?.systems.map((system) => [system.name, system]));
    const listed = systems.slice(cursor, cursor + limit);
    return {
      next: cursor + limit < systems.length ? String(cursor + limit) : undefined,
      systems: listed.map((system) => ({ ...(counts.get(system.name) ?? UNCOUNTED), ...system })),
      users: model?.users ?? 0,
      usersInSeveralSystems: model?.usersInSeveralSystems ?? 0,
      builtAt: model && new Date(model.builtAt).toISOString(),
    };
  },

  async putSystem(system, context) {
    const known = (await readState(context.store, context.app)).systems.find(({ name }) => name === system.name);
    await declareSystem(context.store, context.app, system);
    if (known) await rebuild(context);
    return system;
  },

  async deleteSystem({ name }, context) {
    const { store, app } = context;
    const { systems, dropped } = await readState(store, app);
    if (!dropped.has(name)) throw unknownSystem(name, systems, 'name');
    await dropSystem(store, app, name);
    await rebuild(context);
    await refreshEverybody(store, app);
    return { name, deleted: true };
  },
};

/** Waits first until every handler, and so the build too, has seen the change. */
async function rebuild({ store, app }: Context): Promise<void> {
  await sleep(STATE_CACHE_MS);
  await requestBuild(store, app);
}
