import { find } from '../arrays/strings.ts';
import { normaliseTag } from '../folksonomy/tag.ts';
import type { Model } from '../model/model.ts';
import { tagsPart } from '../model/names.ts';
import { Problem } from '../problem.ts';
import type { Features } from './diversity.ts';
import { matchTests, type Universe } from './universe.ts';

export async function tagUniverse(model: Model, fresh: Universe['fresh']): Promise<Universe> {
  const ids = await model.part(tagsPart);
  return {
    ids,
    fresh,
    normalise: normaliseTag,
    isShown: () => true,
    seen: ({ own, picked }) => [...own.tags.keys(), ...picked],
    describe: () => ({}),
    featuresOf: async (entries) => entries.map(({ id }) => trigramsOf(id)),
    async testsOf({ tags = {}, ...others }, field) {
      const [other] = Object.keys(others);
      if (other)
        throw new Problem(400, `${field}.${other}: Applies to resources, not tags`, { field: `${field}.${other}` });
      return matchTests(tags, (given) => {
        const name = normaliseTag(given);
        const tag = find(ids, name);
        return (subject) => subject === tag || subject === name;
      });
    },
  };
}

function trigramsOf(tag: string): Features {
  const padded = ` ${tag} `;
  return new Map(Array.from({ length: tag.length }, (_, i) => [padded.slice(i, i + 3), 1]));
}
