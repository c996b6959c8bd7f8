export type Rows<Row> = Iterable<Row> | AsyncIterable<Row>;

/** A link that an editor made, in UTF-16 units of the text. */
export type Mention = [start: number, end: number, article: string];

export interface ArticleText {
  title: string;
  text: string;
  mentions: Mention[];
}

/** What a knowledge base is built from. A table may be larger than memory, and is read more than once. */
export interface Tables {
  categories(): Rows<[child: string, parent: string]>;
  articles(): Rows<[article: string, category: string]>;
  redirects(): Rows<[from: string, to: string]>;
  disambiguations(): Rows<[article: string]>;
  /** Categories that are about the upkeep of pages and not about their subjects. */
  maintenance(): Rows<[category: string]>;
  anchors(): Rows<[surface: string, article: string, count: number]>;
  /** Link probabilities, for a source that has no texts to count them in. */
  phrases(): Rows<[surface: string, probability: number]>;
  texts(): Rows<ArticleText>;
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
