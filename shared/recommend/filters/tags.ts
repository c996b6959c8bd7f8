import { find, stringAt } from '../../core/strings.ts';
import { normaliseTag } from '../../core/tag.ts';
import type { LiveCatalogue } from '../../model/live.ts';
import { tagsArtifact } from '../../model/names.ts';
import { Problem } from '../../core/problem.ts';
import type { ItemTerms } from './diversity.ts';
import { compileMatch, type ItemDomain } from './item-domain.ts';

export async function createTagDomain(
  { model, orphanedTags }: LiveCatalogue,
  fresh: ItemDomain['fresh'],
): Promise<ItemDomain> {
  const ids = await model.artifact(tagsArtifact);
  return {
    ids,
    fresh,
    normalise: normaliseTag,
    isShown: (ref) => !orphanedTags.size || !orphanedTags.has(typeof ref === 'string' ? ref : stringAt(ids, ref)),
    seen: ({ own, picked }) => [...own.tags.keys(), ...picked],
    describe: () => ({}),
    listTerms: async (entries) => entries.map(({ id }) => listTrigrams(id)),
    async compileFilter({ tags = {}, ...others }, field) {
      const [other] = Object.keys(others);
      if (other)
        throw new Problem(400, `${field}.${other}: Applies to resources, not tags`, { field: `${field}.${other}` });
      return compileMatch(tags, (given) => {
        const name = normaliseTag(given);
        const tag = find(ids, name);
        return (ref) => ref === tag || ref === name;
      });
    },
  };
}

function listTrigrams(tag: string): ItemTerms {
  const padded = ` ${tag} `;
  return new Map(Array.from({ length: tag.length }, (_, i) => [padded.slice(i, i + 3), 1]));
}
