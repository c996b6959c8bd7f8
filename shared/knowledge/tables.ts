export type TableRows<Row> = Iterable<Row> | AsyncIterable<Row>;

/** A link that an editor made, in UTF-16 units of the text. */
export type Mention = [start: number, end: number, article: string];

export interface ArticleText {
  title: string;
  text: string;
  mentions: Mention[];
}

/** What a knowledge base is built from. A table may be larger than memory, and is read more than once. */
export interface Tables {
  categories(): TableRows<[child: string, parent: string]>;
  articles(): TableRows<[article: string, category: string]>;
  redirects(): TableRows<[from: string, to: string]>;
  disambiguations(): TableRows<[article: string]>;
  /** Categories that are about the upkeep of pages and not about their subjects. */
  maintenance(): TableRows<[category: string]>;
  anchors(): TableRows<[surface: string, article: string, count: number]>;
  /** Link probabilities, for a source that has no texts to count them in. */
  phrases(): TableRows<[surface: string, probability: number]>;
  texts(): TableRows<ArticleText>;
}

export const NO_TABLES: Tables = {
  categories: () => [],
  articles: () => [],
  redirects: () => [],
  disambiguations: () => [],
  maintenance: () => [],
  anchors: () => [],
  phrases: () => [],
  texts: () => [],
};
