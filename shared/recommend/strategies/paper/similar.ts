import jaroWinkler from 'jaro-winkler';
import { bisect } from '../../../core/search.ts';
import { stringAt } from '../../../core/strings.ts';
import type { Model, Artifact } from '../../../model/model.ts';
import { tagCountsArtifact } from './counts.ts';
import type { Suggestions } from './enrichment.ts';
import type { Vocabulary } from './personomies.ts';

/** How many tags before and after it, in each order, a profile's tag is compared with. */
const NEIGHBOURS = 100;

function forwards(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

function backwards(a: string, b: string): number {
  for (let i = a.length - 1, j = b.length - 1; i >= 0 && j >= 0; i--, j--) {
    if (a[i] !== b[j]) return a.charCodeAt(i) - b.charCodeAt(j);
  }
  return a.length - b.length;
}

const ORDERS = [forwards, backwards];

/** Tags in some order, each with a sketch of its spelling: its length, its set of letters, and its first four. */
interface Spellings {
  tags: Uint32Array;
  sketches: Int32Array;
}

const SKETCH = 3;

function sketchSpelling(name: string): number[] {
  let [letters, head] = [0, 0];
  for (let i = 0; i < name.length; i++) letters |= 1 << name.charCodeAt(i);
  for (let i = 0; i < 4; i++) head = (head << 8) | (name.charCodeAt(i) & 255);
  return [name.length, letters, head];
}

/** The target's tags in alphabetical order, and in that of their ends. Tags that are alike are near in one or both. */
export const spellingsArtifact: Artifact<Spellings[]> = {
  name: 'spellings',
  version: 1,
  scope: 'target',
  async build(model, system) {
    const { users } = await model.artifact(tagCountsArtifact, system);
    const used = users.keys().filter((tag) => users[tag] > 0);
    const named = Array.from(used, (tag) => ({ tag, name: stringAt(model.corpus.tags, tag) }));
    return ORDERS.map((compare) => {
      const sorted = named.toSorted((a, b) => compare(a.name, b.name));
      const sketches = new Int32Array(SKETCH * sorted.length);
      sorted.forEach(({ name }, i) => sketches.set(sketchSpelling(name), SKETCH * i));
      return { tags: new Uint32Array(sorted.map(({ tag }) => tag)), sketches };
    });
  },
};

function countBits(bits: number): number {
  bits -= (bits >>> 1) & 0x55555555;
  bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
  return Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The most that two tags' similarity can be, since a letter that only one of them has cannot match. */
function boundSimilarity(a: Int32Array, b: Int32Array, at: number): number {
  const matches = Math.min(a[0] - countBits(a[1] & ~b[at + 1]), b[at] - countBits(b[at + 1] & ~a[1]));
  const jaro = (matches / a[0] + matches / b[at] + 1) / 3;
  const prefix = Math.clz32(a[2] ^ b[at + 2]) >> 3;
  return jaro + 0.1 * prefix * (1 - jaro) + 1e-9;
}

/** χsim: suggests the target's tags by their Jaro-Winkler similarity to those of a profile. */
export async function suggestSimilar(
  model: Model,
  system: string,
  vocabulary: Vocabulary,
  profile: Iterable<number>,
  suggestions: Suggestions,
): Promise<void> {
  const [orders, { users }] = await Promise.all([
    model.artifact(spellingsArtifact, system),
    model.artifact(tagCountsArtifact, system),
  ]);
  for (const from of profile) {
    const name = vocabulary.toName(from);
    const sketch = new Int32Array(sketchSpelling(name));
    orders.forEach(({ tags, sketches }, order) => {
      const at = bisect(0, tags.length, (i) => ORDERS[order](vocabulary.toName(tags[i]), name) < 0);
      for (const step of [1, -1]) {
        for (let i = step < 0 ? at - 1 : at, left = NEIGHBOURS; left > 0 && i >= 0 && i < tags.length; i += step) {
          // A tag has no users when the one who used it is left out.
          if (users[tags[i]] === 0) continue;
          left--;
          if (boundSimilarity(sketch, sketches, SKETCH * i) < suggestions.floor) continue;
          suggestions.add(tags[i], from, jaroWinkler(name, vocabulary.toName(tags[i])));
        }
      }
    });
  }
}
