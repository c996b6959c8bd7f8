import type { Filter } from '../../contract/routes/recommendations.ts';
import type { Dictionary } from '../../core/strings.ts';
import type { Resource } from '../../domain/resource.ts';
import type { RankedItem } from '../query/shortlist.ts';
import type { Query } from '../query/strategy.ts';
import type { ItemTerms } from './diversity.ts';

/** An item by its position in the model, or by its id when the model does not have it. */
export type ItemRef = number | string;
export type ItemFilter = (ref: ItemRef) => boolean;

/** The items of one kind that a request may be answered with. */
export interface ItemDomain {
  ids: Dictionary;
  fresh: readonly Resource[];
  /** The form in which an id from a request is compared. */
  normalise(id: string): string;
  isShown: ItemFilter;
  /** What the user already has, or has just picked. */
  seen(query: Query): string[];
  /** One test for each condition. `field` is where the filter stands in the request. */
  compileFilter(filter: Filter, field: string): Promise<ItemFilter[]>;
  listTerms(entries: readonly RankedItem[]): Promise<ItemTerms[]>;
  describe(entry: RankedItem): { title?: string; url?: string };
}

export function compileMatch(
  { all = [], any = [], none = [] }: NonNullable<Filter['tags']>,
  has: (name: string) => ItemFilter,
): ItemFilter[] {
  const [wanted, unwanted] = [any.map(has), none.map(has)];
  return [
    ...all.map(has),
    (ref) => !wanted.length || wanted.some((test) => test(ref)),
    (ref) => !unwanted.some((test) => test(ref)),
  ];
}
