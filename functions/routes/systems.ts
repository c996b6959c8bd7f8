import { setTimeout as sleep } from 'node:timers/promises';
import type { peopleRoutes } from '../../shared/contract/routes/people.ts';
import { unknownSystem } from '../../shared/domain/corpus.ts';
import { requestBuild } from '../../shared/services/builds/schedule.ts';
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
    const { store, app } = context;
    const isKnown = (await readState(store, app)).systems.some(({ name }) => name === system.name);
    const hasChanged = await declareSystem(store, app, system);
    if (isKnown || hasChanged) await settle(context, hasChanged);
    return system;
  },

  async deleteSystem({ name }, context) {
    const { store, app } = context;
    const { systems, dropped } = await readState(store, app);
    if (!dropped.has(name)) throw unknownSystem(name, systems, 'name');
    await settle(context, await dropSystem(store, app, name));
    return { name, deleted: true };
  },
};

/** Waits until every handler, and so the build too, has seen the change, which another call may just have made. */
async function settle({ store, app }: Context, hasChanged: boolean): Promise<void> {
  await sleep(STATE_CACHE_MS);
  if (hasChanged) await requestBuild(store, app);
}
