import { columnSizes, rowColumns, rowSize, type SparseMatrix } from '../../core/sparse-matrix.ts';
import { sizeOf } from '../../core/strings.ts';
import { TopK } from '../../core/top-k.ts';
import {
  activeUsersArtifact,
  resourceTagsArtifact,
  userResourcesArtifact,
  userTagsArtifact,
} from '../../model/counts.ts';
import type { Artifact, Model } from '../../model/model.ts';
import { listPublicOthers } from '../../model/support.ts';
import { catalogueArtifact, textsArtifact } from '../../model/names.ts';

export const RANKED_KINDS = ['resources', 'tags'] as const;
export type RankedKind = (typeof RANKED_KINDS)[number];

/** A logarithm for each item, in a byte, and then one for any item that is newer than the model. See `readLog`. */
type Logs = Uint8Array;

/** What is true of the items of one kind, whoever asks. */
export interface ItemStats {
  /** The items that most users have, the most popular first. */
  popular: number[];
  /** How many of its users are in another public system too. */
  linkedUsers: Logs;
  /** How many items its users have. One that collectors have says less about them. */
  userActivity: Logs;
  /** How many tags a resource has, or how many resources have a tag. */
  degree: Logs;
  /** How many users a resource's tags have on average, or how many a tag has in other public systems. */
  tagUsers: Logs;
  /** Whether some resource has a title or a text, and whether one has that and no tag to be found by. */
  hasText: boolean;
  hasUntaggedText: boolean;
}

const LOG_STEP = 1 / 16;
const POPULAR_ITEMS = 20;

export function readLog(logs: Logs, item: number): number {
  return LOG_STEP * logs[Math.min(item, logs.length - 1)];
}

function tabulateLogs(items: number, log: (item: number) => number): Logs {
  return new Uint8Array(items + 1).map((_, item) => Math.min(255, Math.round(log(item) / LOG_STEP)));
}

export const itemStatsArtifacts: Record<RankedKind, Artifact<ItemStats>> = {
  resources: {
    name: 'resource-stats',
    version: 2,
    scope: 'target',
    poolsPublicSystems: true,
    build: describeResources,
  },
  tags: { name: 'tag-stats', version: 2, scope: 'target', poolsPublicSystems: true, build: describeTags },
};

async function describeResources(model: Model, system: string): Promise<ItemStats> {
  const [{ titles }, texts, tags, byUser, userTags] = await Promise.all([
    model.artifact(catalogueArtifact, system),
    model.artifact(textsArtifact, system),
    model.artifact(resourceTagsArtifact, system),
    model.artifact(userResourcesArtifact, system),
    model.artifact(userTagsArtifact, system),
  ]);
  const users = columnSizes(byUser);
  const taggers = new Float32Array(columnSizes(userTags)).map(Math.log1p);
  return {
    ...(await describeUsers(model, system, byUser)),
    degree: tabulateLogs(users.length, (item) => Math.log1p(rowSize(tags, item) || 0)),
    tagUsers: tabulateLogs(users.length, (item) => averageOverRow(tags, item, taggers)),
    hasText: titles.bytes.length + texts.bytes.length > 0,
    hasUntaggedText: users.some((_, item) => !rowSize(tags, item) && rowSize(titles, item) + rowSize(texts, item) > 0),
  };
}

async function describeTags(model: Model, system: string): Promise<ItemStats> {
  const resources = columnSizes(await model.artifact(resourceTagsArtifact, system));
  const foreignUsers = new Uint32Array(resources.length);
  for (const name of listPublicOthers(model, system)) {
    (await model.artifact(userTagsArtifact, name)).index.forEach((tag) => foreignUsers[tag]++);
  }
  return {
    ...(await describeUsers(model, system, await model.artifact(userTagsArtifact, system))),
    degree: tabulateLogs(resources.length, (tag) => Math.log1p(resources[tag] ?? 0)),
    tagUsers: tabulateLogs(resources.length, (tag) => Math.log1p(foreignUsers[tag] ?? 0)),
    hasText: false,
    hasUntaggedText: false,
  };
}

async function describeUsers(
  model: Model,
  system: string,
  byUser: SparseMatrix,
): Promise<Pick<ItemStats, 'popular' | 'linkedUsers' | 'userActivity'>> {
  const others = listPublicOthers(model, system);
  const activeElsewhere = await Promise.all(others.map((name) => model.artifact(activeUsersArtifact, name)));
  const users = columnSizes(byUser);
  const [linked, activity] = [new Uint32Array(users.length + 1), new Float32Array(users.length + 1)];
  let meanActivity = 0;
  for (let user = 0; user < sizeOf(byUser); user++) {
    const items = rowColumns(byUser, user);
    const isLinked = activeElsewhere.some((active) => active[user]);
    const size = Math.log1p(items.length);
    for (let i = 0; i < items.length; i++) {
      linked[items[i]] += Number(isLinked);
      activity[items[i]] += size / users[items[i]];
      meanActivity += size / byUser.index.length;
    }
  }
  const popular = new TopK(POPULAR_ITEMS);
  users.forEach((count, item) => count > 1 && popular.offer(item, count));
  return {
    popular: popular.ranked().map(({ item }) => item),
    linkedUsers: tabulateLogs(users.length, (item) => Math.log1p(linked[item])),
    userActivity: tabulateLogs(users.length, (item) => activity[item] || meanActivity),
  };
}

/** The mean of `values` over a row's columns, weighted by the row. */
function averageOverRow({ start, index, value }: SparseMatrix, row: number, values: Float32Array): number {
  let [sum, total] = [0, 0];
  for (let i = start[row]; i < start[row + 1]; i++) {
    sum += value[i] * values[index[i]];
    total += value[i];
  }
  return total && sum / total;
}
