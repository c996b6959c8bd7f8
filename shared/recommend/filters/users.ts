import { readRow } from '../../core/sparse-matrix.ts';
import { stringAt } from '../../core/strings.ts';
import { parseIdentity } from '../../domain/activity.ts';
import { userTagsArtifact } from '../../model/counts.ts';
import type { LiveModel, LiveCatalogue } from '../../model/live.ts';
import { usersArtifact } from '../../model/names.ts';
import { Problem } from '../../core/problem.ts';
import type { ItemDomain } from './item-domain.ts';

export async function createUserDomain(live: LiveModel, { model, name: system }: LiveCatalogue): Promise<ItemDomain> {
  const ids = await model.artifact(usersArtifact);
  return {
    ids,
    fresh: [],
    normalise: (id) => id,
    isShown(ref) {
      const person = typeof ref === 'string' ? ref : stringAt(ids, ref);
      return 'user' in parseIdentity(person) && !live.isErased(person);
    },
    seen: ({ person }) => (person === undefined ? [] : [person]),
    describe: () => ({}),
    async listTerms(entries) {
      const tags = await model.artifact(userTagsArtifact, system);
      return entries.map(({ item }) => new Map([...readRow(tags, item)].map(([tag, count]) => [`${tag}`, count])));
    },
    compileFilter(_filter, field) {
      throw new Problem(400, `${field}: Applies to resources and tags, not users`, { field });
    },
  };
}
