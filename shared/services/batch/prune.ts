import type { Recommendations } from '../../contract/routes/recommendations.ts';
import { find } from '../../core/strings.ts';
import { extractTerms } from '../../core/terms.ts';
import type { Resource } from '../../domain/resource.ts';
import { loadHoldings, markHeld } from '../../model/holdings.ts';
import { ifAvailable, type Model } from '../../model/model.ts';
import { resourcesArtifact, tagsArtifact } from '../../model/names.ts';
import { termIndexArtifact } from '../../recommend/content/term-index.ts';
import { listNamedTags, type StatedReason } from '../../recommend/filters/reasons.ts';
import type { JobRecord } from '../../store/jobs.ts';

export type Prune = (items: Recommendations['items']) => Recommendations['items'];

/**
 * Makes the function that keeps of a saved list what the app still has: the resources, tags and terms that are in the
 * model, or in the resources `posted` since. A batch of format 1 has no `target`, and may be for any system and kind.
 */
export async function preparePrune(
  model: Model,
  posted: readonly Resource[],
  target: JobRecord['target'],
): Promise<Prune> {
  const [{ systems }, names] = await Promise.all([loadHoldings(model), model.artifact(tagsArtifact)]);
  const publicSystems = model.systems.filter((system) => !system.private).map(({ name }) => name);
  const isTarget = (name: string): boolean => !target || name === target.system;
  const resources = await Promise.all(
    systems
      .filter(({ name }) => isTarget(name))
      .map(async (system) => ({
        ids: await model.artifact(resourcesArtifact, system.name),
        held: markHeld(system.resources),
      })),
  );
  const indexes = await Promise.all(
    publicSystems.filter(isTarget).map((name) => ifAvailable(() => model.artifact(termIndexArtifact, name))),
  );
  const tags = new Map(systems.map((system) => [system.name, markHeld(system.tags)]));
  const postedIds = new Set(posted.filter(({ system }) => isTarget(system)).map(({ id }) => id));
  const postedTags = new Set(posted.flatMap((resource) => resource.tags ?? []));
  const postedTerms = new Set(
    posted.flatMap(({ title, text, tags: own }) => extractTerms([title, text, own].join(' '))),
  );

  const hasResource = (id: string): boolean =>
    postedIds.has(id) || resources.some(({ ids, held }) => held[find(ids, id)]);
  /** A tag of a private system counts only where a reason gives it as the person's own. */
  const hasTag = (name: string, own = ''): boolean => {
    const tag = find(names, name);
    return postedTags.has(name) || [...publicSystems, own].some((system) => tags.get(system)?.[tag]);
  };
  const hasTerm = (term: string): boolean =>
    postedTerms.has(term) || indexes.some((index) => index && find(index.terms, term) >= 0);
  const isKept = (reason: StatedReason): boolean =>
    reason.kind === 'term'
      ? extractTerms(reason.subject ?? '').every(hasTerm)
      : listNamedTags(reason).every((tag) => hasTag(tag, reason.system));

  return (items) =>
    items.flatMap((item) => {
      const own = item.reasons.find(({ subject }) => subject === item.id)?.system;
      const isResource = target?.kind !== 'tags' && hasResource(item.id);
      const isTag = target?.kind !== 'resources' && hasTag(item.id, own);
      return isResource || isTag ? { ...item, reasons: item.reasons.filter(isKept) } : [];
    });
}
