import { buildMatrix, columnSizes, type QuantisedMatrix, type SparseMatrix } from '../../core/sparse-matrix.ts';
import { buildDictionary, type Dictionary, Numbering, sizeOf, stringAt } from '../../core/strings.ts';
import { extractTagTerms } from '../../core/terms.ts';
import {
  activeUsersArtifact,
  tagPopularityArtifact,
  userResourcesArtifact,
  userTagsArtifact,
} from '../../model/counts.ts';
import type { Artifact, Model } from '../../model/model.ts';
import { tagsArtifact } from '../../model/names.ts';
import { confirmedTagsArtifact, trustedCountsArtifact } from '../../model/confirmed-tags.ts';
import { loadDistrustedTags } from '../../model/distrusted-tags.ts';
import { listPublicOthers } from '../../model/support.ts';
import { agreedTagsArtifact } from './agreed-tags.ts';
import { type PrivateRules, privateRulesArtifact } from './private-rules.ts';
import { indexDocuments, type IndexedDocuments, type TfIdfIndex } from './tfidf-index.ts';

/** The target's users by what they did in the other public systems. */
interface ForeignIndexes {
  usersByTag: TfIdfIndex;
  /** The systems' resources are numbered one system after another. */
  usersByResource: TfIdfIndex;
  /** Where each system's numbers start. */
  offsets: [system: string, offset: number][];
}

/** The target's tags by the words inside them. */
interface WordIndex {
  words: Dictionary;
  tagsByWord: TfIdfIndex;
}

/** What every call of `auto` reads of its target. */
export interface Indexes extends WordIndex {
  foreign: ForeignIndexes;
  privateRules: PrivateRules[];
  usersByTag: TfIdfIndex;
  usersByResource: TfIdfIndex;
  resourcesByTag: TfIdfIndex;
  userResources: QuantisedMatrix;
  resourceTags: QuantisedMatrix;
  confirmedTags: QuantisedMatrix;
  distrustedTags: Uint8Array;
}

const foreignIndexesArtifact: Artifact<ForeignIndexes> = {
  name: 'foreign-indexes',
  version: 2,
  scope: 'target',
  poolsPublicSystems: true,
  async build(model, system) {
    const others = listPublicOthers(model, system);
    const load = (artifact: Artifact<SparseMatrix>): Promise<SparseMatrix[]> =>
      Promise.all(others.map((name) => model.artifact(artifact, name)));
    const [tags, resources] = [await load(userTagsArtifact), await load(userResourcesArtifact)];
    const active = await model.artifact(activeUsersArtifact, system);
    const offsets = [0];
    for (const { columns } of resources) offsets.push(offsets.at(-1)! + columns);
    const indexUsers = (matrices: SparseMatrix[], columns: number, shifts: number[] = []): TfIdfIndex =>
      indexDocuments(
        buildMatrix(active.length, columns, (user, into) => {
          if (!active[user]) return;
          matrices.forEach(({ start, index, value }, s) => {
            const shift = shifts[s] ?? 0;
            for (let i = start[user]; i < start[user + 1]; i++) into.add(shift + index[i], value[i]);
          });
        }),
      ).index;
    return {
      usersByTag: indexUsers(tags, sizeOf(await model.artifact(tagsArtifact))),
      usersByResource: indexUsers(resources, offsets.at(-1)!, offsets),
      offsets: others.map((name, s) => [name, offsets[s]]),
    };
  },
};

/** Of a larger vocabulary, the rarest tags are found by their exact names alone. */
const MAX_INDEXED_TAGS = 100_000;

const wordIndexArtifact: Artifact<WordIndex> = {
  name: 'tag-words',
  version: 1,
  scope: 'target',
  async build(model, system) {
    const names = await model.artifact(tagsArtifact);
    const { order, users } = await model.artifact(tagPopularityArtifact, system);
    const words = new Numbering();
    const tagWords = new Map<number, number[]>();
    for (const tag of order.subarray(0, MAX_INDEXED_TAGS)) {
      const own = extractTagTerms(stringAt(names, tag)).map((word) => words.intern(word));
      tagWords.set(tag, own);
    }
    const counts = buildMatrix(sizeOf(names), words.list.length, (tag, into) => {
      for (const word of tagWords.get(tag) ?? []) into.add(word, 1);
    });
    return { words: buildDictionary(words.list), tagsByWord: indexDocuments(counts, (tag) => 1 + users[tag]).index };
  },
};

type IndexArtifacts = { [Key in keyof IndexedDocuments]: Artifact<IndexedDocuments[Key]> };

/** An index and its vectors are built together and stored apart, as some requests need only one of them. */
function defineIndex(name: string, build: Artifact<IndexedDocuments>['build']): IndexArtifacts {
  const both: Artifact<IndexedDocuments> = { name: `${name}-tfidf`, version: 2, scope: 'target', build };
  const select = <Key extends keyof IndexedDocuments>(key: Key): Artifact<IndexedDocuments[Key]> => ({
    name: `${name}-${key}`,
    version: both.version,
    scope: both.scope,
    build: async (model, system) => (await model.artifact(both, system))[key],
  });
  return { index: select('index'), vectors: select('vectors') };
}

/** Users as documents, whose terms are the items of one kind. */
export const userIndexArtifacts = {
  tags: defineIndex('user-tags', async (model, system) =>
    indexDocuments(await model.artifact(userTagsArtifact, system)),
  ),
  resources: defineIndex('user-resources', async (model, system) =>
    indexDocuments(await model.artifact(userResourcesArtifact, system)),
  ),
};

/** Resources as documents, whose terms are their tags. */
export const resourceIndexArtifacts = defineIndex('resource-tags', async (model, system) => {
  const users = columnSizes(await model.artifact(userResourcesArtifact, system));
  return indexDocuments(await model.artifact(trustedCountsArtifact, system), (item) => Math.sqrt(1 + users[item]));
});

export const INDEX_ARTIFACTS: Artifact<unknown>[] = [
  foreignIndexesArtifact,
  privateRulesArtifact,
  agreedTagsArtifact,
  confirmedTagsArtifact,
  wordIndexArtifact,
  ...[userIndexArtifacts.tags, userIndexArtifacts.resources, resourceIndexArtifacts].flatMap(({ index, vectors }) => [
    index,
    vectors,
  ]),
];

export async function loadIndexes(model: Model, system: string): Promise<Indexes> {
  const [
    foreign,
    rules,
    words,
    usersByTag,
    usersByResource,
    resourcesByTag,
    userResources,
    resourceTags,
    confirmedTags,
    distrustedTags,
  ] = await Promise.all([
    model.artifact(foreignIndexesArtifact, system),
    model.artifact(privateRulesArtifact, system),
    model.artifact(wordIndexArtifact, system),
    model.artifact(userIndexArtifacts.tags.index, system),
    model.artifact(userIndexArtifacts.resources.index, system),
    model.artifact(resourceIndexArtifacts.index, system),
    model.artifact(userIndexArtifacts.resources.vectors, system),
    model.artifact(resourceIndexArtifacts.vectors, system),
    model.artifact(confirmedTagsArtifact, system),
    loadDistrustedTags(model, system),
  ]);
  // A system may have been deleted since the build.
  const privateRules = rules.filter((mined) => model.systems.some(({ name }) => name === mined.system));
  return {
    ...words,
    foreign,
    privateRules,
    usersByTag,
    usersByResource,
    resourcesByTag,
    userResources,
    resourceTags,
    confirmedTags,
    distrustedTags,
  };
}
