import jaroWinkler from 'jaro-winkler';
import { bisect } from '../../arrays/search.ts';
import { stringAt } from '../../arrays/strings.ts';
import type { Model, Part } from '../../model/model.ts';
import { tagCountsPart } from './counts.ts';
import type { Suggest } from './enrichment.ts';
import type { Vocabulary } from './personomies.ts';

/** How many tags before and after it, in each order, a profile's tag is compared with. */
const NEIGHBOURS = 8;

const backwards = (name: string): string => name.split('').reverse().join('');
const SPELLINGS = [(name: string): string => name, backwards];

/** The target's tags in alphabetical order, and in that of their ends. Tags that are alike are near in one or both. */
export const spellingsPart: Part<Uint32Array[]> = {
  name: 'spellings',
  scope: 'target',
  async build(source, system) {
    const { users } = await source.part(tagCountsPart, system);
    const used = [...users.keys()].filter((tag) => users[tag] > 0);
    return SPELLINGS.map((spell) => {
      const keyed = used.map((tag) => ({ tag, key: spell(stringAt(source.corpus.tags, tag)) }));
      keyed.sort((a, b) => (a.key < b.key ? -1 : 1));
      return Uint32Array.from(keyed, ({ tag }) => tag);
    });
  },
};

/** χsim: suggests the target's tags by their Jaro-Winkler similarity to those of a profile. */
export async function suggestSimilar(
  model: Model,
  system: string,
  vocabulary: Vocabulary,
  tags: Iterable<number>,
  suggest: Suggest,
): Promise<void> {
  const [orders, { users }] = await Promise.all([model.part(spellingsPart, system), model.part(tagCountsPart, system)]);
  for (const from of tags) {
    const name = vocabulary.nameOf(from);
    const near = new Set<number>();
    orders.forEach((order, o) => {
      const key = SPELLINGS[o](name);
      const at = bisect(0, order.length, (i) => SPELLINGS[o](vocabulary.nameOf(order[i])) < key);
      for (const step of [-1, 1]) {
        for (let i = step < 0 ? at - 1 : at, left = NEIGHBOURS; left > 0 && i >= 0 && i < order.length; i += step) {
          // A tag has no users when the one who used it is left out.
          if (order[i] === from || users[order[i]] === 0) continue;
          near.add(order[i]);
          left--;
        }
      }
    });
    for (const tag of near) suggest(tag, from, jaroWinkler(name, vocabulary.nameOf(tag)));
  }
}
