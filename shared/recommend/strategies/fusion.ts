import type { Model } from '../../model/model.ts';
import { resourcesArtifact, tagsArtifact, usersArtifact } from '../../model/names.ts';
import { type RankedItem, Shortlist } from '../query/shortlist.ts';
import type { Explain, Query, Reason, Strategy } from '../query/strategy.ts';

/** Each ranking has this many items more than were asked for, since another may raise them. */
const MARGIN = 100;
const MAX_REASONS = 4;

const IDS = { resources: resourcesArtifact, tags: tagsArtifact, users: usersArtifact };

/** CombSUM: adds up the scores of several rankings, without rescaling. An item beyond a ranking's cut gets nothing from it. */
export async function fuse(model: Model, rankings: [Strategy, Query][], shortlist: Shortlist): Promise<Explain> {
  const { selection } = shortlist;
  const scored: { entry: RankedItem; explain: Explain }[] = [];
  for (const [strategy, query] of rankings) {
    const own = new Shortlist(
      await model.artifact(IDS[query.kind], query.system),
      shortlist.size + MARGIN,
      0,
      selection,
    );
    const explain = await strategy(model, query, own);
    for (const entry of own.entries()) scored.push({ entry, explain });
  }
  const byId = Map.groupBy(scored, ({ entry }) => entry.id);
  for (const [id, parts] of byId) {
    const { item } = parts[0].entry;
    const sum = parts.reduce((total, { entry }) => total + entry.score, 0);
    // The scores include the selection's factor, which the shortlist applies again.
    if (item < 0) shortlist.offerNew(id, sum / selection.factorOfNew(id));
    else shortlist.offer(item, sum / selection.factor(item));
  }
  return ({ id }) => {
    const parts = byId.get(id)!.toSorted((a, b) => b.entry.score - a.entry.score);
    return mergeReasons(parts.flatMap(({ entry, explain }) => explain(entry)));
  };
}

/** A reason that names a tag tells the most. A second one about the same subject, or about people, tells nothing. */
function mergeReasons(reasons: Reason[]): Reason[] {
  const tagsFirst = reasons.toSorted((a, b) => Number(b.kind === 'tag') - Number(a.kind === 'tag'));
  const bySubject = Map.groupBy(tagsFirst, ({ subject, kind }) => subject ?? kind);
  return Array.from(bySubject.values(), ([first]) => first).slice(0, MAX_REASONS);
}
