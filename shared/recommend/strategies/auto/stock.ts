import { columnSizes, rowColumns, type SparseMatrix } from '../../../core/sparse-matrix.ts';
import { sizeOf } from '../../../core/strings.ts';
import { findFolksonomy } from '../../../domain/corpus.ts';
import { isActive } from '../../../domain/rows.ts';
import { resourceTagsArtifact, userResourcesArtifact, userTagsArtifact } from '../../../model/counts.ts';
import type { Model, Artifact, LazyModel } from '../../../model/model.ts';
import { TopK } from '../../../core/top-k.ts';
import { resourcesArtifacts, tagsArtifacts } from './spaces.ts';
import type { Weights } from './weights.ts';

export const RANKED_KINDS = ['resources', 'tags'] as const;
export type RankedKind = (typeof RANKED_KINDS)[number];

/** The items of one kind, with what is true of them whoever asks. */
export interface Stock extends Standing {
  kind: RankedKind;
  /** Person by item. */
  rows: Weights;
}

/** Its byte arrays hold a logarithm for each item, in steps of `STEP`. */
interface Standing {
  /** The items that most people have, the commonest first. */
  commonest: number[];
  /** How many of an item's holders are in another system too. */
  linked: Uint8Array;
  facts: Uint8Array[];
}

export const STEP = 1 / 16;
const COMMONEST = 20;

const standingArtifacts: Record<RankedKind, Artifact<Standing>> = {
  resources: {
    name: 'auto-resources-standing',
    scope: 'target',
    async build(source, system) {
      const content = await source.artifact(resourceTagsArtifact, system);
      const taggers = new Float32Array(columnSizes(await source.artifact(userTagsArtifact, system))).map(Math.log1p);
      // How many tags a resource has, and how common they are.
      return standingOf(source, system, await source.artifact(userResourcesArtifact, system), [
        (resource) => Math.log1p(lengthAt(content, resource)),
        (resource) => meanOver(content, resource, taggers),
      ]);
    },
  },
  tags: {
    name: 'auto-tags-standing',
    scope: 'target',
    async build(source, system) {
      const bearers = columnSizes(await source.artifact(resourceTagsArtifact, system));
      const abroad = new Uint32Array(bearers.length);
      for (const { name } of source.systems) {
        if (name !== system) (await source.artifact(userTagsArtifact, name)).index.forEach((tag) => abroad[tag]++);
      }
      const facts = [bearers, abroad].map((counts) => (tag: number) => Math.log1p(counts[tag]));
      return standingOf(source, system, await source.artifact(userTagsArtifact, system), facts);
    },
  },
};

/** 1 for each resource that has only a title or text to be found by. Empty when there is none. */
export const bareArtifact: Artifact<Uint8Array> = {
  name: 'auto-bare',
  scope: 'target',
  async build(source, system) {
    const { titles, texts } = findFolksonomy(source.corpus, system).catalogue;
    const content = await source.artifact(resourceTagsArtifact, system);
    const bare = Uint8Array.from(columnSizes(await source.artifact(userResourcesArtifact, system)), (users, resource) =>
      Number(!users && !lengthAt(content, resource) && lengthAt(titles, resource) + lengthAt(texts, resource) > 0),
    );
    return bare.includes(1) ? bare : new Uint8Array();
  },
};

export const STOCK_ARTIFACTS = [standingArtifacts.resources, standingArtifacts.tags, bareArtifact];

export async function stockOf(model: Model, system: string, kind: RankedKind): Promise<Stock> {
  const [standing, rows] = await Promise.all([
    model.artifact(standingArtifacts[kind], system),
    model.artifact((kind === 'tags' ? tagsArtifacts : resourcesArtifacts).rows, system),
  ]);
  return { ...standing, kind, rows };
}

function standingOf(
  { corpus }: LazyModel,
  system: string,
  byUser: SparseMatrix,
  facts: ((item: number) => number)[],
): Standing {
  const holders = columnSizes(byUser);
  const linked = new Uint32Array(holders.length);
  // An item that people with few others have says more than one that collectors have.
  const breadth = new Float32Array(holders.length);
  let usual = 0;
  for (let user = 0; user < sizeOf(byUser); user++) {
    const items = rowColumns(byUser, user);
    const isLinked = corpus.folksonomies.some((other) => other.name !== system && isActive(other, user));
    const size = Math.log1p(items.length);
    for (let i = 0; i < items.length; i++) {
      linked[items[i]] += Number(isLinked);
      breadth[items[i]] += size / holders[items[i]];
      usual += size / byUser.index.length;
    }
  }
  const common = new TopK(COMMONEST);
  holders.forEach((count, item) => count > 1 && common.offer(item, count));
  const columnOf = (logOf: (item: number) => number): Uint8Array =>
    new Uint8Array(holders.length).map((_, item) => Math.min(255, Math.round(logOf(item) / STEP)));
  return {
    commonest: common.ranked().map(({ item }) => item),
    linked: columnOf((item) => Math.log1p(linked[item])),
    facts: [...facts, (item: number) => breadth[item] || usual].map(columnOf),
  };
}

function lengthAt({ start }: { start: Uint32Array }, row: number): number {
  return start[row + 1] - start[row];
}

/** The mean of `values` over a row's columns, weighted by the row. */
function meanOver({ start, index, value }: SparseMatrix, row: number, values: Float32Array): number {
  let [sum, total] = [0, 0];
  for (let i = start[row]; i < start[row + 1]; i++) {
    sum += value[i] * values[index[i]];
    total += value[i];
  }
  return total && sum / total;
}
