import type { Output } from '../../client/client.ts';
import type { knowledgeRoutes } from '../../shared/contract/routes/knowledge.ts';
import { sizeOf } from '../../shared/core/strings.ts';
import { beginUpload, chooseKnowledge, finishUpload } from '../../shared/services/knowledge/change.ts';
import { loadDefault, loadKnowledge, readChoice } from '../../shared/store/knowledge.ts';
import { readState } from '../../shared/store/state.ts';
import type { Context, Handlers } from './context.ts';
import { fingerprint } from './fingerprints.ts';

export const knowledgeHandlers: Handlers<typeof knowledgeRoutes> = {
  fingerprint,

  getKnowledge: (_input, context) => describe(context),

  createKnowledgeUpload: (_input, { store, app }) => beginUpload(store, app),

  async putKnowledge({ upload, origin }, context) {
    const { store, app } = context;
    await chooseKnowledge(store, app, upload === null ? {} : { id: await finishUpload(store, app, upload), origin });
    return describe(context);
  },
};

async function describe({ store, app }: Context): Promise<Output<'getKnowledge'>> {
  const { id: chosen, origin, buildVersion = Infinity } = await readChoice(store, app);
  const { served = 0, failed } = (await readState(store, app)).builds;
  const { id, name, topics, titles, graph } = await (chosen ? loadKnowledge(store, app, chosen) : loadDefault());
  const message = served < buildVersion && failed && failed.buildVersion >= buildVersion ? failed.message : undefined;
  const sizes = { articles: sizeOf(titles), categories: sizeOf(graph.categories) };
  const state = served >= buildVersion ? 'served' : message ? 'failed' : 'building';
  return { id, name, topics, ...sizes, default: chosen === undefined, origin, state, message };
}
