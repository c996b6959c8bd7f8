import { columnSizes, type Sparse, sparseOf } from '../../arrays/sparse.ts';
import { type Dictionary, dictionaryOf, Numbering, sizeOf, stringAt } from '../../arrays/strings.ts';
import { folksonomyOf } from '../../folksonomy/corpus.ts';
import { resourceTagsPart, tagPopularityPart, userResourcesPart, userTagsPart } from '../../model/counts.ts';
import type { Model, Part } from '../../model/model.ts';
import { tagsPart } from '../../model/names.ts';
import { tagTermsOf } from '../../words/terms.ts';
import { type Space, spaceOf } from './space.ts';
import type { Weights } from './weights.ts';

/** The target's people by what they did in all the other systems. */
interface Elsewhere {
  tags: Space;
  /** The systems' resources are numbered one system after another. */
  resources: Space;
  /** Where each system's numbers start. */
  offsets: [system: string, offset: number][];
}

/** The target's tags by the words inside them. */
interface Wording {
  terms: Dictionary;
  tags: Space;
}

export interface Spaces {
  elsewhere: Elsewhere;
  wording: Wording;
  /** People by their tags in the target. */
  tags: Space;
  /** People by their resources in the target. */
  resources: Space;
  /** Resources by their tags. */
  content: Space;
  /** Person by resource. */
  owned: Weights;
  /** Resource by tag. */
  borne: Weights;
}

const elsewherePart: Part<Elsewhere> = {
  name: 'auto-elsewhere',
  scope: 'target',
  async build(source, system) {
    const others = source.systems.map(({ name }) => name).filter((name) => name !== system);
    const load = (part: Part<Sparse>): Promise<Sparse[]> => Promise.all(others.map((name) => source.part(part, name)));
    const [tags, resources] = [await load(userTagsPart), await load(userResourcesPart)];
    const { start } = folksonomyOf(source.corpus, system).rows;
    const offsets = [0];
    for (const { columns } of resources) offsets.push(offsets.at(-1)! + columns);
    const join = (matrices: Sparse[], columns: number, offsetOf: (system: number) => number): Space =>
      spaceOf(
        sparseOf(start.length - 1, columns, (user, into) => {
          if (start[user] === start[user + 1]) return;
          matrices.forEach(({ start: from, index, value }, s) => {
            for (let i = from[user]; i < from[user + 1]; i++) into.add(offsetOf(s) + index[i], value[i]);
          });
        }),
      ).space;
    return {
      tags: join(tags, sizeOf(source.corpus.tags), () => 0),
      resources: join(resources, offsets.at(-1)!, (s) => offsets[s]),
      offsets: others.map((name, s) => [name, offsets[s]]),
    };
  },
};

/** Of a larger vocabulary, the rarest tags are found by their exact names alone. */
const MAX_WORDED = 100_000;

const wordingPart: Part<Wording> = {
  name: 'auto-wording',
  scope: 'target',
  async build(source, system) {
    const names = await source.part(tagsPart);
    const { order, users } = await source.part(tagPopularityPart, system);
    const terms = new Numbering();
    const worded = new Map<number, number[]>();
    for (const tag of order.subarray(0, MAX_WORDED)) {
      const own = tagTermsOf(stringAt(names, tag)).map((term) => terms.of(term));
      worded.set(tag, own);
    }
    const counts = sparseOf(sizeOf(names), terms.list.length, (tag, into) => {
      for (const term of worded.get(tag) ?? []) into.add(term, 1);
    });
    return { terms: dictionaryOf(terms.list), tags: spaceOf(counts, (tag) => 1 + users[tag]).space };
  },
};

type Both = ReturnType<typeof spaceOf>;

/** A space and its rows are built together and stored apart, as some requests need only one of them. */
function partsOf(name: string, build: Part<Both>['build']): { space: Part<Space>; rows: Part<Weights> } {
  const both: Part<Both> = { name, scope: 'target', build };
  const half = <K extends keyof Both>(key: K): Part<Both[K]> => ({
    name: `${name}-${key}`,
    scope: 'target',
    build: async (source, system) => (await source.part(both, system))[key],
  });
  return { space: half('space'), rows: half('rows') };
}

export const tagsParts = partsOf('auto-tags', async (source, system) =>
  spaceOf(await source.part(userTagsPart, system)),
);

export const resourcesParts = partsOf('auto-resources', async (source, system) =>
  spaceOf(await source.part(userResourcesPart, system)),
);

export const contentParts = partsOf('auto-content', async (source, system) => {
  const holders = columnSizes(await source.part(userResourcesPart, system));
  return spaceOf(await source.part(resourceTagsPart, system), (resource) => Math.sqrt(1 + holders[resource]));
});

export const SPACE_PARTS = [
  elsewherePart,
  wordingPart,
  ...[tagsParts, resourcesParts, contentParts].flatMap(({ space, rows }) => [space, rows]),
];

export async function spacesOf(model: Model, system: string): Promise<Spaces> {
  const [elsewhere, wording, tags, resources, content, owned, borne] = await Promise.all([
    model.part(elsewherePart, system),
    model.part(wordingPart, system),
    model.part(tagsParts.space, system),
    model.part(resourcesParts.space, system),
    model.part(contentParts.space, system),
    model.part(resourcesParts.rows, system),
    model.part(contentParts.rows, system),
  ]);
  return { elsewhere, wording, tags, resources, content, owned, borne };
}
