import { parseEach } from '../../shared/contract/batch.ts';
import { parse } from '../../shared/contract/parse.ts';
import { resourceInput, type resourcesRoutes } from '../../shared/contract/routes/resources.ts';
import type { ListedResource, Resource } from '../../shared/domain/resource.ts';
import { browse } from '../../shared/recommend/listing.ts';
import { writeResources } from '../../shared/store/catalogue.ts';
import { withModel } from '../../shared/services/serving/served.ts';
import { nextSequence } from '../../shared/store/sequence.ts';
import { readState } from '../../shared/store/state.ts';
import { unknownSystem } from '../../shared/domain/corpus.ts';
import { ensureSystems } from '../../shared/store/systems.ts';
import type { Context, Handlers } from './context.ts';

/** A page ends early rather than pass Lambda's limit on an answer. */
const PAGE_CHARACTERS = 1_000_000;

export const resourcesHandlers: Handlers<typeof resourcesRoutes> = {
  async postResources({ resources }, context) {
    const { valid, rejected } = parseEach(resources, (entry) => parse(resourceInput, entry));
    const systems = valid.map(({ system }) => ({ name: system, private: false }));
    await ensureSystems(context.store, context.app, systems);
    if (valid.length) await change(valid, context);
    context.bill('assignments', valid.length);
    return { accepted: valid.length, rejected };
  },

  async deleteResource({ system, id }, context) {
    const { systems } = await readState(context.store, context.app);
    if (!systems.some(({ name }) => name === system)) throw unknownSystem(system, systems);
    await change([{ system, id, deleted: true }], context);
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

async function change(resources: (Resource & Partial<ListedResource>)[], { store, app }: Context): Promise<void> {
  await writeResources(store, app, resources, {
    sequence: await nextSequence(store, app),
    time: Date.now(),
    live: true,
  });
}
