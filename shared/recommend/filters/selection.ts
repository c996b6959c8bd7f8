import type { RecommendationRequest } from '../../contract/routes/recommendations.ts';
import { hashText } from '../../core/hash.ts';
import { find } from '../../core/strings.ts';
import type { Selection } from '../query/shortlist.ts';
import type { Query } from '../query/strategy.ts';
import type { ItemRef, ItemFilter, ItemDomain } from './item-domain.ts';

/** What a request allows and prefers. `shown` are the hashes of ids to leave out, and may grow afterwards. */
export async function buildSelection(
  universe: ItemDomain,
  request: RecommendationRequest,
  query: Query,
  shown: ReadonlySet<number>,
): Promise<Selection> {
  const { ids } = universe;
  const resolveIds = (list: readonly string[]): Set<ItemRef> => {
    const subjects = new Set<ItemRef>(list);
    for (const id of list) subjects.add(find(ids, id));
    subjects.delete(-1);
    return subjects;
  };
  const named = (list: readonly string[]): string[] => list.map((id) => universe.normalise(id));
  const itself = query.kind === 'resources' && query.like?.system === query.system ? [query.like.id] : [];
  const seen = request.includeSeen ? [] : universe.seen(query);
  const excluded = resolveIds(named(request.exclude ?? []).concat(itself, seen));
  const candidates = request.candidates && resolveIds(named(request.candidates));
  const tests: ItemFilter[] = [
    ...(candidates ? [(subject: ItemRef) => candidates.has(subject)] : []),
    (subject) => !excluded.has(subject),
    (subject) => !shown.size || !shown.has(typeof subject === 'number' ? ids.hashes[subject] : hashText(subject)),
    universe.isShown,
    ...(request.filter ? await universe.compileFilter(request.filter, 'filter') : []),
  ];
  const boosts = await Promise.all(
    (request.boost ?? []).map(async ({ filter, factor }, i) => ({
      factor,
      tests: await universe.compileFilter(filter, `boost.${i}.filter`),
    })),
  );
  const factor = (subject: ItemRef): number => {
    if (!passes(tests, subject)) return 0;
    let product = 1;
    for (const boost of boosts) if (passes(boost.tests, subject)) product *= boost.factor;
    return product;
  };
  return {
    factor,
    factorOfNew: factor,
    maxFactor: boosts.reduce((product, boost) => product * Math.max(1, boost.factor), 1),
    candidates: candidates && [...candidates].filter((subject) => typeof subject === 'number'),
  };
}

function passes(tests: readonly ItemFilter[], subject: ItemRef): boolean {
  for (const test of tests) if (!test(subject)) return false;
  return true;
}
