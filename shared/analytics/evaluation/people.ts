import { mix } from '../../core/hash.ts';
import { sizeOf } from '../../core/strings.ts';
import { type Corpus, type Folksonomy, findFolksonomy } from '../../domain/corpus.ts';
import { isActive } from '../../domain/rows.ts';
import { Problem } from '../../core/problem.ts';
import type { EvaluateParams } from './params.ts';

/** The systems that profiles come from. */
export function listForeignSystems(corpus: Corpus, { system, from }: EvaluateParams): Folksonomy[] {
  return corpus.folksonomies.filter(({ name }) => name !== system && (from?.includes(name) ?? true));
}

/** The users who are active in the target and in a foreign system. Throws when there are too few to evaluate. */
export function listPeopleInBoth(corpus: Corpus, params: EvaluateParams): number[] {
  const target = findFolksonomy(corpus, params.system);
  const name = JSON.stringify(target.name);
  const foreign = listForeignSystems(corpus, params);
  const people = Array.from({ length: sizeOf(corpus.users) }, (_, user) => user).filter(
    (user) => isActive(target, user) && foreign.some((other) => isActive(other, user)),
  );
  if (people.length >= 2) return people;
  const others = params.from?.map((other) => JSON.stringify(other)).join(' or ') ?? 'another system';
  throw new Problem(
    422,
    `Too little data: ${people.length ? 'only one person' : 'nobody'} is active in both ${name} and ${others}, and an ` +
      'evaluation needs at least two. Use the same user ids in each system, or link their accounts.',
  );
}

/** A seeded sample of at most `sample` people, without replacement. */
export function samplePeople({ users }: Corpus, people: readonly number[], { sample, seed }: EvaluateParams): number[] {
  const drawn = (user: number): number => mix(seed, users.hashes[user]);
  return people
    .toSorted((a, b) => drawn(a) - drawn(b))
    .slice(0, sample)
    .sort((a, b) => a - b);
}

/** A user's resources in a system: the earliest first, and in a seeded order where times are equal or missing. */
export function sortResourcesByTime({ rows, resources }: Folksonomy, user: number, seed: number): number[] {
  const times = new Map<number, number>();
  for (let i = rows.start[user]; i < rows.start[user + 1]; i++) {
    const resource = rows.resource[i];
    if (resource >= 0) times.set(resource, Math.min(times.get(resource) ?? Infinity, rows.time[i]));
  }
  const drawn = (resource: number): number => mix(seed, resources.hashes[resource]);
  return [...times.keys()].sort((a, b) => times.get(a)! - times.get(b)! || drawn(a) - drawn(b));
}
