import * as z from 'zod';
import { hashText, mix } from '../../core/hash.ts';

/** What raters see of a document or a resource. */
export interface StudyItem {
  id: string;
  title?: string;
  text?: string;
  tags?: string[];
}

/** A document, and the first recommendation of each of the two strategies for it. */
export interface StudyTrial {
  document: StudyItem;
  suggestions: StudyItem[];
}

/** Undoes the blinding. Raters must not see it. */
export const studyKey = z.object({
  strategies: z.tuple([z.string(), z.string()]),
  /** `pairs` and `resources` are by strategy. */
  trials: z.array(
    z.object({ document: z.string(), resources: z.array(z.string()), pairs: z.tuple([z.string(), z.string()]) }),
  ),
});

export type StudyKey = z.infer<typeof studyKey>;

export const QUESTIONS = `Each row of the sheet has a document and a suggestion. Read both, then give two whole numbers.

relevance: The suggestion is relevant for the document.
  5 strongly agree, 4 agree, 3 undecided, 2 disagree, 1 strongly disagree

relatedness: How closely is the suggestion related to the document's main topic?
  from 5, related, to 1, unrelated

Leave both empty in a row that you do not rate. Keep the pair column, and save the sheet as CSV.
`;

/** In an order that depends on the seed and the names alone. */
export function shuffle<T>(list: readonly T[], seed: number, getName: (item: T) => string): T[] {
  return list
    .map((item) => ({ item, place: mix(seed, hashText(getName(item))) }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}

/**
 * Section 7.3 of Kawase et al.: a sheet of pairs to rate, in which nothing tells the strategies apart. A suggestion
 * that both strategies made is rated once, and counts for both.
 */
export function blind(
  strategies: StudyKey['strategies'],
  trials: readonly StudyTrial[],
  seed: number,
): { sheet: string[][]; key: StudyKey } {
  const getName = (document: StudyItem, suggestion: StudyItem): string => `${document.id}\0${suggestion.id}`;
  const distinct = new Map(
    trials.flatMap(({ document, suggestions }) =>
      suggestions.map((each) => [getName(document, each), [document, each]]),
    ),
  );
  const pairs = shuffle([...distinct], seed, ([name]) => name);
  const labels = new Map(pairs.map(([name], i) => [name, `p${i + 1}`]));
  const toCells = ({ id, title, text, tags = [] }: StudyItem): string[] => [
    title || (text ? '' : id),
    text || tags.join(', '),
  ];
  return {
    sheet: [
      ['pair', 'document', 'document text', 'suggestion', 'suggestion text', 'relevance', 'relatedness'],
      ...pairs.map(([name, items]) => [labels.get(name)!, ...items.flatMap(toCells), '', '']),
    ],
    key: {
      strategies,
      trials: trials.map(({ document, suggestions: [first, second] }) => ({
        document: document.id,
        resources: [first.id, second.id],
        pairs: [labels.get(getName(document, first))!, labels.get(getName(document, second))!],
      })),
    },
  };
}
