import type { Filter } from '../api/routes/recommendations.ts';
import type { Dictionary } from '../arrays/strings.ts';
import type { Resource } from '../folksonomy/resource.ts';
import type { Entry } from '../ranking/shortlist.ts';
import type { Query } from '../strategies/strategy.ts';
import type { Features } from './diversity.ts';

/** An item by its position in the model, or by its id when the model does not have it. */
export type Subject = number | string;
export type Test = (subject: Subject) => boolean;

/** The items of one kind that a request may be answered with. */
export interface Universe {
  ids: Dictionary;
  fresh: readonly Resource[];
  /** The form in which an id from a request is compared. */
  normalise(id: string): string;
  isShown: Test;
  /** What the user already has, or has just picked. */
  seen(query: Query): string[];
  /** One test for each condition. `field` is where the filter stands in the request. */
  testsOf(filter: Filter, field: string): Promise<Test[]>;
  featuresOf(entries: readonly Entry[]): Promise<Features[]>;
  describe(entry: Entry): { title?: string; url?: string };
}

export function matchTests(
  { all = [], any = [], none = [] }: NonNullable<Filter['tags']>,
  has: (name: string) => Test,
): Test[] {
  const [wanted, unwanted] = [any.map(has), none.map(has)];
  return [
    ...all.map(has),
    (subject) => !wanted.length || wanted.some((test) => test(subject)),
    (subject) => !unwanted.some((test) => test(subject)),
  ];
}
