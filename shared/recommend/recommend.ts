import type { RecommendationRequest, Recommendations } from '../api/routes/recommendations.ts';
import { hashText } from '../arrays/hash.ts';
import type { Profile } from '../folksonomy/personomy.ts';
import type { Live, LiveCatalogue } from '../model/live.ts';
import { type Entry, Shortlist } from '../ranking/shortlist.ts';
import { strategyNamed } from '../strategies/index.ts';
import { popular } from '../strategies/popular.ts';
import type { Kind, Query, Strategy } from '../strategies/strategy.ts';
import { cursorAfter, shownBefore } from './cursor.ts';
import { diversify, poolFor } from './diversity.ts';
import { queryFor, targetOf } from './request.ts';
import { resourceUniverse } from './resources.ts';
import { selectionOf } from './selection.ts';
import { tagUniverse } from './tags.ts';
import type { Universe } from './universe.ts';
import { userUniverse } from './users.ts';

/** Answers a request. `profile` is that of the request's user, if there is one. */
export async function recommend(
  live: Live,
  request: RecommendationRequest,
  profile: Profile,
): Promise<Recommendations> {
  const { system, kind, limit, diversity } = request;
  const strategy = strategyNamed(request.strategy);
  const list = `${kind} ${system}`;
  const before = shownBefore(list, request.cursor);
  const target = await targetOf(live, request);
  const universe = await universeOf(live, target, kind);
  const query = { ...(await queryFor(live, target, request, profile)), fresh: universe.fresh };
  const shown = new Set(before);
  const selection = await selectionOf(universe, request, query, shown);
  const seed = hashText(request.user ?? `${query.picked.toSorted().join()}${query.text}`);

  async function rank(by: Strategy, asked: Query, count: number): Promise<Recommendations['items']> {
    const shortlist = new Shortlist(universe.ids, diversity ? poolFor(count) : count, seed, selection);
    const explain = await by(target.model, asked, shortlist);
    let entries: Entry[] = shortlist.entries();
    if (diversity) entries = diversify(entries, await universe.featuresOf(entries), count, diversity);
    for (const { id } of entries) shown.add(hashText(id));
    return entries.map((entry) => ({
      id: entry.id,
      score: entry.score,
      ...universe.describe(entry),
      reasons: explain(entry),
    }));
  }

  // One more than the limit shows whether there is another page.
  const ranked = await rank(strategy, query, limit + 1);
  if (ranked.length <= limit && request.fallback && kind !== 'users' && strategy !== popular) {
    const filling = await rank(popular, { ...query, options: {} }, limit + 1 - ranked.length);
    ranked.push(...filling.map((item) => ({ ...item, score: 0 })));
  }
  const items = ranked.slice(0, limit);
  const ids = items.map(({ id }) => id);
  return {
    items,
    strategy: request.strategy,
    personalised: items.some(({ reasons }) => reasons.some((reason) => reason.kind !== 'popular')),
    next: ranked.length > limit ? cursorAfter(list, before, ids) : undefined,
  };
}

/** Resources are the same for every request to a catalogue, and strategies cache by the identity of `fresh`. */
const resourceUniverses = new WeakMap<LiveCatalogue, Universe>();

async function universeOf(live: Live, target: LiveCatalogue, kind: Kind): Promise<Universe> {
  if (kind === 'users') return userUniverse(live, target);
  if (!resourceUniverses.has(target)) resourceUniverses.set(target, await resourceUniverse(target));
  const resources = resourceUniverses.get(target)!;
  return kind === 'tags' ? tagUniverse(target.model, resources.fresh) : resources;
}
