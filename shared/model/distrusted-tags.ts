import { Accumulator } from '../core/sparse-matrix.ts';
import { sizeOf } from '../core/strings.ts';
import { findFolksonomy, type Rows } from '../domain/corpus.ts';
import { editedResourcesArtifact } from './edited-resources.ts';
import { type Artifact, ifAvailable, type Model } from './model.ts';
import { MIN_PEOPLE } from './support.ts';

/** A tag that reaches no more people than this is in front of too few to matter. */
const SMALL_REACH = 30;
/** A few people answer for a tag when they gave it this share of its reach. */
const MOST = 0.9;
const FEW = MIN_PEOPLE - 1;

/**
 * A defence against tag spam. By tag: 1 if the catalogue lacks it, and a few people put it before many. An assignment
 * reaches the users of its resource. Such a tag is not lent, offered or named to anybody who has not used or picked it.
 * An editor's tag is spared: most of its reach is on edited resources, and it is not on most of what people use.
 */
export const distrustedTagsArtifact: Artifact<Uint8Array> = {
  name: 'distrusted-tags',
  version: 1,
  scope: 'target',
  async build(model, system) {
    const { corpus } = model;
    const { rows, resources, catalogue } = findFolksonomy(corpus, system);
    const distrusted = new Uint8Array(sizeOf(corpus.tags));
    const people = rows.start.filter((end, i) => i > 0 && end > rows.start[i - 1]).length;
    if (people <= SMALL_REACH) return distrusted;
    const users = countUsers(rows, sizeOf(resources));
    const uses = users.reduce((a, b) => a + b, 0);
    const { total, largest } = measureReach(rows, users, distrusted.length);
    const edited = await model.artifact(editedResourcesArtifact, system);
    const onEdited = new Float64Array(total.length);
    rows.tag.forEach((tag, i) => {
      if (tag >= 0 && edited[rows.resource[i]]) onEdited[tag] += users[rows.resource[i]];
    });
    total.forEach((reach, tag) => {
      if (reach <= SMALL_REACH || (onEdited[tag] > reach / 2 && reach < uses / 2)) return;
      const byFew = largest.subarray(FEW * tag, FEW * (tag + 1)).reduce((a, b) => a + b);
      distrusted[tag] = Number(byFew >= MOST * reach);
    });
    for (const tag of catalogue.tags.index) distrusted[tag] = 0;
    return distrusted;
  },
};

/** A model of format 1 distrusts none until it is rebuilt. */
export async function loadDistrustedTags(model: Model, system: string): Promise<Uint8Array> {
  return (await ifAvailable(() => model.artifact(distrustedTagsArtifact, system))) ?? new Uint8Array(0);
}

function countUsers({ start, resource }: Rows, resources: number): Uint32Array {
  const users = new Uint32Array(resources);
  for (let user = 0; user < start.length - 1; user++) {
    for (let i = start[user], last = -1; i < start[user + 1]; last = resource[i++]) {
      if (resource[i] !== last) users[resource[i]]++;
    }
  }
  return users;
}

/** By tag: its reach, and the `FEW` largest parts of it that one person each gave. */
function measureReach(rows: Rows, users: Uint32Array, tags: number): { total: Float64Array; largest: Float32Array } {
  const [total, largest] = [new Float64Array(tags), new Float32Array(FEW * tags)];
  const own = new Accumulator(tags);
  for (let user = 0; user < sizeOf(rows); user++) {
    for (let i = rows.start[user]; i < rows.start[user + 1]; i++) {
      if (rows.tag[i] >= 0) own.add(rows.tag[i], rows.resource[i] < 0 ? 1 : users[rows.resource[i]]);
    }
    for (const tag of own.touched) {
      total[tag] += own.sums[tag];
      let least = FEW * tag;
      for (let at = least + 1; at < FEW * (tag + 1); at++) if (largest[at] < largest[least]) least = at;
      largest[least] = Math.max(largest[least], own.sums[tag]);
    }
    own.clear();
  }
  return { total, largest };
}
