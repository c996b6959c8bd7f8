import { type Sparse, sparseOf } from '../../arrays/sparse.ts';
import { type Dictionary, dictionaryOf, Numbering, sizeOf, stringAt } from '../../arrays/strings.ts';
import { folksonomyOf } from '../../folksonomy/corpus.ts';
import { resourceTagsPart, tagPopularityPart, userResourcesPart, userTagsPart } from '../../model/counts.ts';
import type { Model, Part } from '../../model/model.ts';
import { tagsPart } from '../../model/names.ts';
import { termsOf } from '../../words/terms.ts';
import { type Space, spaceOf } from './space.ts';
import { type Standings, standingPart } from './standing.ts';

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
  standing: Standings;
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
      );
    return {
      tags: join(tags, sizeOf(source.corpus.tags), () => 0),
      resources: join(resources, offsets.at(-1)!, (s) => offsets[s]),
      offsets: others.map((name, s) => [name, offsets[s]]),
    };
  },
};

const wordingPart: Part<Wording> = {
  name: 'auto-wording',
  scope: 'target',
  async build(source, system) {
    const names = await source.part(tagsPart);
    const { order, users } = await source.part(tagPopularityPart, system);
    const terms = new Numbering();
    const worded = new Map<number, number[]>();
    for (const tag of order)
      worded.set(
        tag,
        termsOf(stringAt(names, tag)).map((term) => terms.of(term)),
      );
    const counts = sparseOf(sizeOf(names), terms.list.length, (tag, into) => {
      for (const term of worded.get(tag) ?? []) into.add(term, 1);
    });
    return { terms: dictionaryOf(terms.list), tags: spaceOf(counts, (tag) => 1 + users[tag]) };
  },
};

const tagSpacePart: Part<Space> = {
  name: 'auto-tags',
  scope: 'target',
  build: async (source, system) => spaceOf(await source.part(userTagsPart, system)),
};

const resourceSpacePart: Part<Space> = {
  name: 'auto-resources',
  scope: 'target',
  build: async (source, system) => spaceOf(await source.part(userResourcesPart, system)),
};

const contentPart: Part<Space> = {
  name: 'auto-content',
  scope: 'target',
  async build(source, system) {
    const { holders } = await source.part(resourceSpacePart, system);
    return spaceOf(await source.part(resourceTagsPart, system), (resource) => Math.sqrt(1 + holders[resource]));
  },
};

export const SPACE_PARTS = [elsewherePart, wordingPart, tagSpacePart, resourceSpacePart, contentPart, standingPart];

export async function spacesOf(model: Model, system: string): Promise<Spaces> {
  const [elsewhere, wording, tags, resources, content, standing] = await Promise.all([
    model.part(elsewherePart, system),
    model.part(wordingPart, system),
    model.part(tagSpacePart, system),
    model.part(resourceSpacePart, system),
    model.part(contentPart, system),
    model.part(standingPart, system),
  ]);
  return { elsewhere, wording, tags, resources, content, standing };
}
