import {
  Accumulator,
  columnSizes,
  rowColumns,
  type SparseMatrix,
  buildMatrix,
  transpose,
} from '../core/sparse-matrix.ts';
import { buildDictionary, sizeOf, stringAt } from '../core/strings.ts';
import { resourceTagsArtifact, userTagsArtifact } from './counts.ts';
import type { Artifact } from './model.ts';
import { tagsArtifact } from './names.ts';
import { TopK } from '../core/top-k.ts';
import { type Borrowed, findEntities, computeFingerprint } from '../knowledge/fingerprints/fingerprint.ts';

const MAX_COOCCURRING = 10;
/** Being used by the same person says much less about two tags than being on the same resource. */
const CONTEXTS = [
  { artifact: resourceTagsArtifact, weight: 1 },
  { artifact: userTagsArtifact, weight: 0.1 },
];

/**
 * A tag that the knowledge base lacks borrows the entities of the known tags that it most often occurs with. Private
 * systems are left out, so that no fingerprint shows what is in them.
 */
export const borrowedArtifact: Artifact<Borrowed> = {
  name: 'borrowed-entities',
  version: 1,
  scope: 'app',
  poolsPublicSystems: true,
  async build(model) {
    const [knowledge, names] = [await model.knowledge(), await model.artifact(tagsArtifact)];
    const systems = model.systems.filter((system) => !system.private);
    const counts = await Promise.all(
      systems.flatMap(({ name }) =>
        CONTEXTS.map(async ({ artifact, weight }) => ({ tags: await model.artifact(artifact, name), weight })),
      ),
    );
    const used = counts.map(({ tags }) => columnSizes(tags));
    const isKnown = new Uint8Array(sizeOf(names));
    const unknown: number[] = [];
    for (const tag of isKnown.keys()) {
      if (!used.some((sizes) => sizes[tag])) continue;
      if (computeFingerprint(knowledge, { tags: [stringAt(names, tag)] })) isKnown[tag] = 1;
      else unknown.push(tag);
    }

    const sums = new Accumulator(isKnown.length);
    const listCooccurring = (tags: SparseMatrix): SparseMatrix =>
      buildMatrix(sizeOf(tags), isKnown.length, (row, into) => {
        sums.addRow(tags, row, 1);
        for (const [tag, share] of takeBest(sums, isKnown)) into.add(tag, share);
      });
    const contexts = counts.map(({ tags, weight }) => ({
      byTag: transpose(tags),
      cooccurring: listCooccurring(tags),
      weight,
    }));
    const entities = buildMatrix(unknown.length, sizeOf(knowledge.titles), (row, into) => {
      for (const { byTag, cooccurring, weight } of contexts) {
        for (const other of rowColumns(byTag, unknown[row])) sums.addRow(cooccurring, other, weight);
      }
      const tags = new Map(takeBest(sums, isKnown).map(([tag, share]) => [stringAt(names, tag), share]));
      for (const [article, times] of findEntities(knowledge, { tags })) into.add(article, times);
    });
    return { knowledge: knowledge.id, tags: buildDictionary(unknown.map((tag) => stringAt(names, tag))), entities };
  },
};

/** Empties `sums`, and returns the known tags with the highest, as shares of their total. */
function takeBest(sums: Accumulator, isKnown: Uint8Array): [tag: number, share: number][] {
  const top = new TopK(MAX_COOCCURRING);
  for (const tag of sums.touched) if (isKnown[tag]) top.offer(tag, sums.sums[tag]);
  sums.clear();
  const best = top.ranked();
  const total = best.reduce((sum, { score }) => sum + score, 0);
  return best.map(({ item, score }) => [item, score / total]);
}
