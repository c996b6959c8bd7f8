import { hashText } from '../../core/hash.ts';
import { rowColumns } from '../../core/sparse-matrix.ts';
import { type Dictionary, find, stringAt } from '../../core/strings.ts';
import { type Catalogue, findFolksonomy, SHOWN } from '../../domain/corpus.ts';
import { listLiked } from '../../domain/personomy.ts';
import { resourcePopularityArtifact, userResourcesArtifact, userTagsArtifact } from '../../model/counts.ts';
import type { LazyModel } from '../../model/model.ts';
import { type RankedItem, EVERYTHING, Shortlist } from '../../recommend/query/shortlist.ts';
import { strategyNamed } from '../../recommend/strategies/index.ts';
import { buildQuery } from '../../recommend/query/build-query.ts';
import { DEPTH } from './metrics.ts';
import { type EvaluatedKind, type EvaluateParams, optionsFor } from './params.ts';
import type { Holdout } from './protocols.ts';

/** One person's request, and the items that a good answer holds. */
export interface Trial {
  relevant: Set<number>;
  rank(strategy: string): Promise<RankedItem[]>;
}

/** Asks as the API does, with no fallback: what the person still has is left out, and ties go by their id. */
export async function prepareTrial(
  whole: LazyModel,
  params: EvaluateParams,
  kind: EvaluatedKind,
  user: number,
  { model, profile }: ReturnType<Holdout>,
): Promise<Trial> {
  const { system, from } = params;
  const { resources, catalogue } = findFolksonomy(whole.corpus, system);
  const person = stringAt(whole.corpus.users, user);
  const query = { ...(await buildQuery(model, { system, kind, from }, profile)), person };
  const ids: Dictionary = kind === 'tags' ? whole.corpus.tags : resources;
  const had = kind === 'tags' ? [...query.own.tags.keys()] : [...listLiked(query.own), ...query.own.disliked];
  const seen = new Set(had.map((id) => find(ids, id)));
  const isWanted = (item: number): boolean => !seen.has(item) && (kind === 'tags' || catalogue.state[item] === SHOWN);

  // The dictionary still names the resources that only left-out people had, of which a real model would not know.
  const popularity = kind === 'resources' ? await model.artifact(resourcePopularityArtifact, system) : undefined;
  const exists = (item: number): boolean => !popularity || popularity.users[item] > 0 || isListed(catalogue, item);
  const selection = { ...EVERYTHING, factor: (item: number) => Number(isWanted(item) && exists(item)) };

  const done = rowColumns(
    await whole.artifact(kind === 'tags' ? userTagsArtifact : userResourcesArtifact, system),
    user,
  );
  return {
    relevant: new Set(done.filter(isWanted)),
    async rank(strategy) {
      const shortlist = new Shortlist(ids, DEPTH, hashText(person), selection);
      await strategyNamed(strategy)(model, { ...query, options: optionsFor(strategy, params) }, shortlist);
      return shortlist.entries();
    },
  };
}

function isListed({ titles, texts, urls, tags, labels }: Catalogue, item: number): boolean {
  return [titles, texts, urls, tags, labels].some(({ start }) => start[item + 1] > start[item]);
}
