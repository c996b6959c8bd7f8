import { columnSizes, type SparseMatrix, buildMatrix } from '../../../core/sparse-matrix.ts';
import { type Dictionary, buildDictionary, Numbering, sizeOf, stringAt } from '../../../core/strings.ts';
import { findFolksonomy } from '../../../domain/corpus.ts';
import {
  resourceTagsArtifact,
  tagPopularityArtifact,
  userResourcesArtifact,
  userTagsArtifact,
} from '../../../model/counts.ts';
import type { Model, Artifact } from '../../../model/model.ts';
import { tagsArtifact } from '../../../model/names.ts';
import { extractTagTerms } from '../../../core/terms.ts';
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

const elsewhereArtifact: Artifact<Elsewhere> = {
  name: 'auto-elsewhere',
  scope: 'target',
  async build(source, system) {
    const others = source.systems.map(({ name }) => name).filter((name) => name !== system);
    const load = (part: Artifact<SparseMatrix>): Promise<SparseMatrix[]> =>
      Promise.all(others.map((name) => source.artifact(part, name)));
    const [tags, resources] = [await load(userTagsArtifact), await load(userResourcesArtifact)];
    const { start } = findFolksonomy(source.corpus, system).rows;
    const offsets = [0];
    for (const { columns } of resources) offsets.push(offsets.at(-1)! + columns);
    const join = (matrices: SparseMatrix[], columns: number, offsetOf: (system: number) => number): Space =>
      spaceOf(
        buildMatrix(start.length - 1, columns, (user, into) => {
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

const wordingArtifact: Artifact<Wording> = {
  name: 'auto-wording',
  scope: 'target',
  async build(source, system) {
    const names = await source.artifact(tagsArtifact);
    const { order, users } = await source.artifact(tagPopularityArtifact, system);
    const terms = new Numbering();
    const worded = new Map<number, number[]>();
    for (const tag of order.subarray(0, MAX_WORDED)) {
      const own = extractTagTerms(stringAt(names, tag)).map((term) => terms.of(term));
      worded.set(tag, own);
    }
    const counts = buildMatrix(sizeOf(names), terms.list.length, (tag, into) => {
      for (const term of worded.get(tag) ?? []) into.add(term, 1);
    });
    return { terms: buildDictionary(terms.list), tags: spaceOf(counts, (tag) => 1 + users[tag]).space };
  },
};

type Both = ReturnType<typeof spaceOf>;

/** A space and its rows are built together and stored apart, as some requests need only one of them. */
function partsOf(name: string, build: Artifact<Both>['build']): { space: Artifact<Space>; rows: Artifact<Weights> } {
  const both: Artifact<Both> = { name, scope: 'target', build };
  const half = <K extends keyof Both>(key: K): Artifact<Both[K]> => ({
    name: `${name}-${key}`,
    scope: 'target',
    build: async (source, system) => (await source.artifact(both, system))[key],
  });
  return { space: half('space'), rows: half('rows') };
}

export const tagsArtifacts = partsOf('auto-tags', async (source, system) =>
  spaceOf(await source.artifact(userTagsArtifact, system)),
);

export const resourcesArtifacts = partsOf('auto-resources', async (source, system) =>
  spaceOf(await source.artifact(userResourcesArtifact, system)),
);

export const contentArtifacts = partsOf('auto-content', async (source, system) => {
  const holders = columnSizes(await source.artifact(userResourcesArtifact, system));
  return spaceOf(await source.artifact(resourceTagsArtifact, system), (resource) => Math.sqrt(1 + holders[resource]));
});

export const SPACE_ARTIFACTS = [
  elsewhereArtifact,
  wordingArtifact,
  ...[tagsArtifacts, resourcesArtifacts, contentArtifacts].flatMap(({ space, rows }) => [space, rows]),
];

export async function spacesOf(model: Model, system: string): Promise<Spaces> {
  const [elsewhere, wording, tags, resources, content, owned, borne] = await Promise.all([
    model.artifact(elsewhereArtifact, system),
    model.artifact(wordingArtifact, system),
    model.artifact(tagsArtifacts.space, system),
    model.artifact(resourcesArtifacts.space, system),
    model.artifact(contentArtifacts.space, system),
    model.artifact(resourcesArtifacts.rows, system),
    model.artifact(contentArtifacts.rows, system),
  ]);
  return { elsewhere, wording, tags, resources, content, owned, borne };
}
