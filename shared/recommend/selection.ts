import type { RecommendationRequest } from '../api/routes/recommendations.ts';
import { hashText } from '../arrays/hash.ts';
import { find } from '../arrays/strings.ts';
import type { Selection } from '../ranking/shortlist.ts';
import type { Query } from '../strategies/strategy.ts';
import type { Subject, Test, Universe } from './universe.ts';

/** What a request allows and prefers. `shown` are the hashes of ids to leave out, and may grow afterwards. */
export async function selectionOf(
  universe: Universe,
  request: RecommendationRequest,
  query: Query,
  shown: ReadonlySet<number>,
): Promise<Selection> {
  const { ids } = universe;
  const subjectsOf = (list: readonly string[]): Set<Subject> => {
    const subjects = new Set<Subject>(list);
    for (const id of list) subjects.add(find(ids, id));
    subjects.delete(-1);
    return subjects;
  };
  const named = (list: readonly string[]): string[] => list.map((id) => universe.normalise(id));
  const itself = query.kind === 'resources' && query.like?.system === query.system ? [query.like.id] : [];
  const seen = request.includeSeen ? [] : universe.seen(query);
  const excluded = subjectsOf(named(request.exclude ?? []).concat(itself, seen));
  const candidates = request.candidates && subjectsOf(named(request.candidates));
  const tests: Test[] = [
    ...(candidates ? [(subject: Subject) => candidates.has(subject)] : []),
    (subject) => !excluded.has(subject),
    (subject) => !shown.size || !shown.has(typeof subject === 'number' ? ids.hashes[subject] : hashText(subject)),
    universe.isShown,
    ...(request.filter ? await universe.testsOf(request.filter, 'filter') : []),
  ];
  const boosts = await Promise.all(
    (request.boost ?? []).map(async ({ filter, factor }, i) => ({
      factor,
      tests: await universe.testsOf(filter, `boost.${i}.filter`),
    })),
  );
  const factor = (subject: Subject): number => {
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

function passes(tests: readonly Test[], subject: Subject): boolean {
  for (const test of tests) if (!test(subject)) return false;
  return true;
}
