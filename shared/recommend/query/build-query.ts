import { rowColumns, readRow } from '../../core/sparse-matrix.ts';
import { find, stringAt } from '../../core/strings.ts';
import { EMPTY_PERSONOMY, type Personomy, type Profile } from '../../domain/personomy.ts';
import { resourceTagsArtifact } from '../../model/counts.ts';
import type { Model } from '../../model/model.ts';
import { catalogueArtifact, resourcesArtifact, tagsArtifact } from '../../model/names.ts';
import type { Query } from './strategy.ts';

/** How many of the crowd's tags a resource lends when the catalogue gives it none. */
const CROWD_TAGS_LENT = 10;

/** The query for a person's profile alone. `from` defaults to all of their systems but the target. */
export async function buildQuery(
  model: Model,
  { system, kind, from }: Pick<Query, 'system' | 'kind'> & { from?: readonly string[] },
  profile: Profile,
): Promise<Query> {
  const used = [...profile.keys()].filter((name) => name === system || (from?.includes(name) ?? true)).sort();
  const lent = await Promise.all(used.map((name) => withLentTags(model, name, profile.get(name)!)));
  const foreign = new Map(used.map((name, i) => [name, lent[i]]));
  const own = foreign.get(system) ?? EMPTY_PERSONOMY;
  foreign.delete(system);
  return { system, kind, own, foreign, picked: [], text: '', fresh: [], options: {} };
}

/** An interaction lends the resource's tags to the user. */
async function withLentTags(model: Model, system: string, personomy: Personomy): Promise<Personomy> {
  const known = model.systems.find(({ name }) => name === system);
  if (!known || !personomy.untagged.length) return personomy;
  const [names, resources, catalogue, crowd] = await Promise.all([
    model.artifact(tagsArtifact),
    model.artifact(resourcesArtifact, system),
    model.artifact(catalogueArtifact, system),
    known.private ? undefined : model.artifact(resourceTagsArtifact, system),
  ]);
  const lent = new Map<number, number>();
  for (const id of personomy.untagged) {
    const resource = find(resources, id);
    if (resource < 0) continue;
    const listed = rowColumns(catalogue.tags, resource);
    for (const tag of listed.length || !crowd ? listed : commonest(readRow(crowd, resource))) {
      lent.set(tag, (lent.get(tag) ?? 0) + 1);
    }
  }
  const tags = new Map(personomy.tags);
  for (const [tag, count] of lent) {
    const name = stringAt(names, tag);
    tags.set(name, (tags.get(name) ?? 0) + count);
  }
  return { ...personomy, tags };
}

function commonest(counts: Map<number, number>): number[] {
  return [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!).slice(0, CROWD_TAGS_LENT);
}
