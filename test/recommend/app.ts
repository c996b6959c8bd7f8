import { recommendationsRoutes } from '../../shared/contract/routes/recommendations.ts';
import { find } from '../../shared/core/strings.ts';
import { extractProfile } from '../../shared/domain/rows.ts';
import { overlayChanges } from '../../shared/model/live.ts';
import { createLazyModel } from '../../shared/model/model.ts';
import { recommend } from '../../shared/recommend/recommend.ts';
import { knowledge } from './knowledge.ts';

export const range = (size) => Array.from({ length: size }, (_, i) => i);

/** Asks a corpus for the items of `shop`. */
export function serve(corpus) {
  const model = createLazyModel(corpus, async () => knowledge);
  const live = overlayChanges(model, { systems: model.systems, changes: [], isErased: () => false });
  return async (request, options) => {
    const input = recommendationsRoutes.recommend.input.parse({ system: 'shop', ...request });
    const user = find(corpus.users, input.user ?? '');
    return (await recommend(live, input, user < 0 ? new Map() : extractProfile(corpus, user), options)).items;
  };
}
