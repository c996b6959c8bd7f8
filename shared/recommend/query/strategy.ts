import { Problem } from '../../core/problem.ts';
import type { ItemKind } from '../../contract/choices.ts';
import type { Personomy, Profile } from '../../domain/personomy.ts';
import type { Resource } from '../../domain/resource.ts';
import type { Model } from '../../model/model.ts';
import type { RankedItem, Shortlist } from './shortlist.ts';

/** Whom or what a ranking is for. In its personomies, `tags` includes those that interactions lend. */
export interface Query {
  /** The target. */
  system: string;
  kind: ItemKind;
  /** The person's id in `usersArtifact`, which need not have it. */
  person?: string;
  /** The user in the target system; empty for a newcomer. */
  own: Personomy;
  /** The user in the foreign systems that the request allows, which the model may not know yet. */
  foreign: Profile;
  /** The resources in those personomies that are newer than the model. */
  likedSinceBuild: readonly Resource[];
  /** Tags given in the request, normalised. */
  picked: string[];
  /** The request's text; '' when it has none. */
  text: string;
  /** The resource to resemble. `tags` are its tags with their counts. */
  like?: { system: string; id: string; text: string; tags: Map<string, number> };
  /** The target's resources that are newer than the model, for `Shortlist.offerNew`. The array is shared by requests. */
  fresh: readonly Resource[];
  /** The strategy's own settings, which it checks itself. */
  options: Record<string, unknown>;
}

export interface Reason {
  kind: 'tag' | 'neighbours' | 'resource' | 'topic' | 'term' | 'popular';
  /** A phrase for people. It never identifies another person, nor shows anything from their private systems. */
  text: string;
  /** The tag, topic, term or resource id that the phrase names. */
  subject?: string;
  system?: string;
}

export const POPULAR: Reason = { kind: 'popular', text: 'popular' };

/** For a strategy that takes no options. */
export function refuseOptions(strategy: string, { options }: Query): void {
  const [option] = Object.keys(options);
  if (option === undefined) return;
  throw new Problem(400, `options.${option}: ${strategy} takes no options`, { field: `options.${option}` });
}

/** What really scored an entry, the strongest first. */
export type Explain = (entry: RankedItem) => Reason[];

/**
 * Offers scores to a shortlist. Items are positions in `resourcesArtifact` of the target, `tagsArtifact` or `usersArtifact`, by
 * kind. An entry whose only reasons are `popular` does not count as personalised. Throws a `Problem` for a kind or an
 * option that it does not take.
 */
export type Strategy = (model: Model, query: Query, shortlist: Shortlist) => Promise<Explain>;
