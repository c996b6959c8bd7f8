import { columnSizes, columnsOf, type Sparse } from '../../arrays/sparse.ts';
import { sizeOf } from '../../arrays/strings.ts';
import { folksonomyOf } from '../../folksonomy/corpus.ts';
import { isActive } from '../../folksonomy/rows.ts';
import { resourceTagsPart, userResourcesPart, userTagsPart } from '../../model/counts.ts';
import type { Part } from '../../model/model.ts';

export const ITEM_KINDS = ['resources', 'tags'] as const;
export type ItemKind = (typeof ITEM_KINDS)[number];

/** What is true of each item whoever asks. */
export interface Standing {
  /** How many of its holders are in another system too. */
  linked: Uint32Array;
  /** Logarithms of counts, in steps of one `STEP`. */
  facts: Uint8Array[];
}

export const STEP = 1 / 16;

export interface Standings extends Record<ItemKind, Standing> {
  /** 1 for each resource that has only a title or text to be found by. Empty when there is none. */
  bare: Uint8Array;
}

export const standingPart: Part<Standings> = {
  name: 'auto-standing',
  scope: 'target',
  async build(source, system) {
    const others = source.corpus.folksonomies.filter(({ name }) => name !== system);
    const isLinked = (user: number): boolean => others.some((other) => isActive(other, user));
    const resources = await source.part(userResourcesPart, system);
    const tags = await source.part(userTagsPart, system);
    const content = await source.part(resourceTagsPart, system);
    const abroad = new Uint32Array(tags.columns);
    for (const { name } of others) for (const tag of (await source.part(userTagsPart, name)).index) abroad[tag]++;

    const taggers = Float32Array.from(columnSizes(tags), Math.log1p);
    const ofResources = [
      logsOf(resources.columns, (resource) => Math.log1p(lengthAt(content, resource))),
      logsOf(resources.columns, (resource) => meanOver(content, resource, taggers)),
    ];
    const ofTags = [columnSizes(content), abroad].map((counts) =>
      logsOf(tags.columns, (tag) => Math.log1p(counts[tag])),
    );
    const { titles, texts } = folksonomyOf(source.corpus, system).catalogue;
    const bare = Uint8Array.from(columnSizes(resources), (users, resource) =>
      Number(!users && !lengthAt(content, resource) && lengthAt(titles, resource) + lengthAt(texts, resource) > 0),
    );
    return {
      resources: standingOf(resources, isLinked, ofResources),
      tags: standingOf(tags, isLinked, ofTags),
      bare: bare.includes(1) ? bare : new Uint8Array(),
    };
  },
};

function standingOf(byUser: Sparse, isLinked: (user: number) => boolean, facts: Uint8Array[]): Standing {
  const holders = columnSizes(byUser);
  const linked = new Uint32Array(byUser.columns);
  // An item that people with few others have says more than one that collectors have.
  const breadth = new Float32Array(byUser.columns);
  let usual = 0;
  for (let user = 0; user < sizeOf(byUser); user++) {
    const items = columnsOf(byUser, user);
    const [size, both] = [Math.log1p(items.length), Number(isLinked(user))];
    usual += (size * items.length) / byUser.index.length || 0;
    for (let i = 0; i < items.length; i++) {
      linked[items[i]] += both;
      breadth[items[i]] += size / holders[items[i]];
    }
  }
  const shared = [(item: number) => breadth[item] || usual, (item: number) => Math.log1p(linked[item])];
  return { linked, facts: [...facts, ...shared.map((logOf) => logsOf(byUser.columns, logOf))] };
}

function lengthAt({ start }: { start: Uint32Array }, row: number): number {
  return start[row + 1] - start[row];
}

function logsOf(size: number, logOf: (item: number) => number): Uint8Array {
  return new Uint8Array(size).map((_, item) => Math.min(255, Math.round(logOf(item) / STEP)));
}

/** The mean of `values` over a row's columns, weighted by the row. */
function meanOver({ start, index, value }: Sparse, row: number, values: Float32Array): number {
  let [sum, total] = [0, 0];
  for (let i = start[row]; i < start[row + 1]; i++) {
    sum += value[i] * values[index[i]];
    total += value[i];
  }
  return total && sum / total;
}
