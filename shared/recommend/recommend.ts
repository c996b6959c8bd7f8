import type { RecommendationRequest, Recommendations } from '../contract/routes/recommendations.ts';
import { hashText } from '../core/hash.ts';
import type { Profile } from '../domain/personomy.ts';
import type { LiveModel, LiveCatalogue } from '../model/live.ts';
import { ifAvailable } from '../model/model.ts';
import { type RankedItem, Shortlist } from './query/shortlist.ts';
import { strategyNamed } from './strategies/index.ts';
import { popular } from './strategies/popular.ts';
import type { Query, Reason, Strategy } from './query/strategy.ts';
import type { ItemKind } from '../contract/choices.ts';
import { prepareRedaction, withoutPrivate } from './confidential.ts';
import { auto } from './strategies/auto.ts';
import { cursorAfter, shownBefore } from './cursor.ts';
import { diversify, choosePoolSize } from './filters/diversity.ts';
import { buildRequestQuery, resolveTarget } from './request.ts';
import { withoutTags } from './filters/reasons.ts';
import { createResourceDomain } from './filters/resources.ts';
import { buildSelection } from './filters/selection.ts';
import { createTagDomain } from './filters/tags.ts';
import type { ItemDomain } from './filters/item-domain.ts';
import { createUserDomain } from './filters/users.ts';

/** While a model lacks what a strategy needs, the first of these that it can serve answers instead. */
const SUBSTITUTES = ['all:tfidf@all', 'popular'];

/** Answers a request. `profile` is that of the request's user, if there is one. `hidesPrivate` is for a caller who may not read it. */
export async function recommend(
  live: LiveModel,
  request: RecommendationRequest,
  profile: Profile,
  { hidesPrivate = false } = {},
): Promise<Recommendations> {
  const { system, kind, limit, diversity } = request;
  const asked = strategyNamed(request.strategy);
  const list = `${kind} ${system}`;
  const before = shownBefore(list, request.cursor);
  const target = await resolveTarget(live, request);
  const domain = await openDomain(live, target, kind);
  const query = { ...(await buildRequestQuery(live, request, profile)), fresh: domain.fresh };
  const open = hidesPrivate ? withoutPrivate(live.systems, query) : query;
  const shown = new Set(before);
  const selection = await buildSelection(domain, request, query, shown);
  const seed = hashText(request.user ?? `${query.picked.toSorted().join()}${query.text}`);

  async function rank(by: Strategy, options: Query['options'], count: number): Promise<Recommendations['items']> {
    // A list of tags would spell a profile out, and the scores of any other strategy can be solved for it.
    const about = by === auto && kind === 'resources' ? query : open;
    const redact = about.foreign.size > open.foreign.size ? prepareRedaction(open) : (all: Reason[]): Reason[] => all;
    const shortlist = new Shortlist(domain.ids, diversity ? choosePoolSize(count) : count, seed, selection);
    const explain = await by(target.model, { ...about, options }, shortlist);
    let entries: RankedItem[] = shortlist.entries();
    if (diversity) entries = diversify(entries, await domain.listTerms(entries), count, diversity);
    for (const { id } of entries) shown.add(hashText(id));
    return entries.map((entry) => ({
      id: entry.id,
      score: entry.score,
      ...domain.describe(entry),
      reasons: withoutTags(redact(explain(entry)), target.orphanedTags),
    }));
  }

  // One more than the limit shows whether there is another page.
  let strategy = request.strategy;
  let ranked = await ifAvailable(() => rank(asked, query.options, limit + 1));
  for (const substitute of kind === 'users' ? [] : SUBSTITUTES) {
    if (ranked) break;
    strategy = substitute;
    ranked = await ifAvailable(() => rank(strategyNamed(substitute), {}, limit + 1));
  }
  ranked ??= [];
  if (ranked.length <= limit && request.fallback && kind !== 'users' && strategy !== 'popular') {
    const filling = await rank(popular, {}, limit + 1 - ranked.length);
    ranked.push(...filling.map((item) => ({ ...item, score: 0 })));
  }
  const items = ranked.slice(0, limit);
  const ids = items.map(({ id }) => id);
  return {
    items,
    strategy,
    personalised: items.some(({ reasons }) => reasons.some((reason) => reason.kind !== 'popular')),
    next: ranked.length > limit ? cursorAfter(list, before, ids) : undefined,
  };
}

/** Resources are the same for every request to a catalogue, and strategies cache by the identity of `fresh`. */
const resourceDomains = new WeakMap<LiveCatalogue, ItemDomain>();

async function openDomain(live: LiveModel, target: LiveCatalogue, kind: ItemKind): Promise<ItemDomain> {
  if (kind === 'users') return createUserDomain(live, target);
  if (!resourceDomains.has(target)) resourceDomains.set(target, await createResourceDomain(target));
  const resources = resourceDomains.get(target)!;
  return kind === 'tags' ? createTagDomain(target, resources.fresh) : resources;
}
