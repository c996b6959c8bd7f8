import type { RecommendationRequest } from '../../contract/routes/recommendations.ts';
import { hashText } from '../../core/hash.ts';
import { find } from '../../core/strings.ts';
import type { Selection } from '../query/shortlist.ts';
import type { Query } from '../query/strategy.ts';
import type { ItemRef, ItemFilter, ItemDomain } from './item-domain.ts';

/** What a request allows and prefers. `shown` are the hashes of ids to leave out, and may grow afterwards. */
export async function buildSelection(
  domain: ItemDomain,
  request: RecommendationRequest,
  query: Query,
  shown: ReadonlySet<number>,
): Promise<Selection> {
  const { ids } = domain;
  const resolveIds = (list: readonly string[]): Set<ItemRef> => {
    const refs = new Set<ItemRef>(list);
    for (const id of list) refs.add(find(ids, id));
    refs.delete(-1);
    return refs;
  };
  const named = (list: readonly string[]): string[] => list.map((id) => domain.normalise(id));
  const itself = query.kind === 'resources' && query.like?.system === query.system ? [query.like.id] : [];
  const seen = request.includeSeen ? [] : domain.seen(query);
  const excluded = resolveIds(named(request.exclude ?? []).concat(itself, seen));
  const candidates = request.candidates && resolveIds(named(request.candidates));
  const tests: ItemFilter[] = [
    ...(candidates ? [(ref: ItemRef) => candidates.has(ref)] : []),
    (ref) => !excluded.has(ref),
    (ref) => !shown.size || !shown.has(typeof ref === 'number' ? ids.hashes[ref] : hashText(ref)),
    domain.isShown,
    ...(request.filter ? await domain.compileFilter(request.filter, 'filter') : []),
  ];
  const boosts = await Promise.all(
    (request.boost ?? []).map(async ({ filter, factor }, i) => ({
      factor,
      tests: await domain.compileFilter(filter, `boost.${i}.filter`),
    })),
  );
  const factor = (ref: ItemRef): number => {
    if (!passes(tests, ref)) return 0;
    let product = 1;
    for (const boost of boosts) if (passes(boost.tests, ref)) product *= boost.factor;
    return product;
  };
  return {
    factor,
    factorOfNew: factor,
    maxFactor: boosts.reduce((product, boost) => product * Math.max(1, boost.factor), 1),
    candidates: candidates && [...candidates].filter((ref) => typeof ref === 'number'),
  };
}

function passes(tests: readonly ItemFilter[], ref: ItemRef): boolean {
  for (const test of tests) if (!test(ref)) return false;
  return true;
}
