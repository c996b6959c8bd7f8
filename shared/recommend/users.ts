import { rowOf } from '../arrays/sparse.ts';
import { stringAt } from '../arrays/strings.ts';
import { identityOf } from '../folksonomy/activity.ts';
import { userTagsPart } from '../model/counts.ts';
import type { Live, LiveCatalogue } from '../model/live.ts';
import { usersPart } from '../model/names.ts';
import { Problem } from '../problem.ts';
import type { Universe } from './universe.ts';

export async function userUniverse(live: Live, { model, name: system }: LiveCatalogue): Promise<Universe> {
  const ids = await model.part(usersPart);
  return {
    ids,
    fresh: [],
    normalise: (id) => id,
    isShown(subject) {
      const person = typeof subject === 'string' ? subject : stringAt(ids, subject);
      return 'user' in identityOf(person) && !live.isErased(person);
    },
    seen: ({ person }) => (person === undefined ? [] : [person]),
    describe: () => ({}),
    async featuresOf(entries) {
      const tags = await model.part(userTagsPart, system);
      return entries.map(({ item }) => new Map([...rowOf(tags, item)].map(([tag, count]) => [`${tag}`, count])));
    },
    testsOf(_filter, field) {
      throw new Problem(400, `${field}: Applies to resources and tags, not users`, { field });
    },
  };
}
