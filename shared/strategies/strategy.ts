import type { Personomy, Profile } from '../folksonomy/personomy.ts';
import type { Resource } from '../folksonomy/resource.ts';
import type { Model } from '../model/model.ts';
import type { Entry, Shortlist } from '../ranking/shortlist.ts';

export const KINDS = ['resources', 'tags', 'users'] as const;
export type Kind = (typeof KINDS)[number];

/** Whom or what a ranking is for. In its personomies, `tags` includes those that interactions lend. */
export interface Query {
  /** The target. */
  system: string;
  kind: Kind;
  /** The person's id in `usersPart`, which need not have it. */
  person?: string;
  /** The user in the target system; empty for a newcomer. */
  own: Personomy;
  /** The user in the foreign systems that the request allows, which the model may not know yet. */
  foreign: Profile;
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

/** What really scored an entry, the strongest first. */
export type Explain = (entry: Entry) => Reason[];

/**
 * Offers scores to a shortlist. Items are positions in `resourcesPart` of the target, `tagsPart` or `usersPart`, by
 * kind. An entry whose only reasons are `popular` does not count as personalised. Throws a `Problem` for a kind or an
 * option that it does not take.
 */
export type Strategy = (model: Model, query: Query, shortlist: Shortlist) => Promise<Explain>;
