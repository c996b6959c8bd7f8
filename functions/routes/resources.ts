import { parseEach } from '../../shared/contract/batch.ts';
import { parse } from '../../shared/contract/parse.ts';
import { resourceInput, type resourcesRoutes } from '../../shared/contract/routes/resources.ts';
import { browse } from '../../shared/recommend/listing.ts';
import { Problem } from '../../shared/core/problem.ts';
import { changesSinceBuild, FORCING_LOG } from '../../shared/services/builds/schedule.ts';
import { changeResources } from '../../shared/services/catalogue/change.ts';
import { withModel } from '../../shared/services/serving/served.ts';
import { readState } from '../../shared/store/state.ts';
import { unknownSystem } from '../../shared/domain/corpus.ts';
import { ensureSystems } from '../../shared/store/systems.ts';
import type { Context, Handlers } from './context.ts';

/** A page ends early rather than pass Lambda's limit on an answer. */
const PAGE_CHARACTERS = 1_000_000;

export const resourcesHandlers: Handlers<typeof resourcesRoutes> = {
  async postResources({ resources }, context) {
    const { store, app, bill } = context;
    await limitFreeChanges(context);
    const { valid, rejected } = parseEach(resources, (entry) => parse(resourceInput, entry));
    const systems = valid.map(({ system }) => ({ name: system, private: false }));
    await ensureSystems(store, app, systems);
    if (valid.length) await changeResources(store, app, valid);
    bill('assignments', valid.length);
    return { accepted: valid.length, rejected };
  },

  async deleteResource({ system, id }, context) {
    const { store, app } = context;
    await limitFreeChanges(context);
    const { systems } = await readState(store, app);
    if (!systems.some(({ name }) => name === system)) throw unknownSystem(system, systems);
    await changeResources(store, app, [{ system, id, deleted: true }]);
    return { system, id, deleted: true };
  },

  listResources: ({ limit, cursor = '', ...search }, { store, app }) =>
    withModel(store, app, async (live) => {
      const after = Buffer.from(cursor, 'base64url').toString().split('\0');
      const resources = [];
      let size = 0;
      for await (const { added, deleted: _, ...resource } of browse(live, search, after)) {
        if (resources.length === limit || size > PAGE_CHARACTERS) {
          const { system, id } = resources.at(-1)!;
          return { resources, next: Buffer.from(`${system}\0${id}`).toString('base64url') };
        }
        resources.push({ ...resource, firstSeen: added ? new Date(added).toISOString() : undefined });
        size += JSON.stringify(resource).length;
      }
      return { resources };
    }),
};

/** What a blocked app hides is stored for free, so it may not outrun the paced builds that take it in. */
async function limitFreeChanges({ store, app, isBlocked }: Context): Promise<void> {
  if (!isBlocked || changesSinceBuild(await readState(store, app)).log <= 2 * FORCING_LOG) return;
  const message = `An app that is suspended or at its cap can hide ${2 * FORCING_LOG} resources between two builds`;
  throw new Problem(429, message, { retryAfter: 60 });
}
