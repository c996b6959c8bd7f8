import { columnSizes, type Sparse, sparseOf } from '../../arrays/sparse.ts';
import { sizeOf, stringAt } from '../../arrays/strings.ts';
import { folksonomyOf } from '../../folksonomy/corpus.ts';
import type { Resource } from '../../folksonomy/resource.ts';
import { resourceTagsPart } from '../../model/counts.ts';
import type { Source } from '../../model/model.ts';

/** What resources say. A text is decoded when asked for, since a catalogue's would not fit in memory at once. */
export interface Documents {
  size: number;
  textAt: (item: number) => string;
  /** Document by tag. */
  tags: Sparse;
  /** By column of `tags`; '' for one that no document has. */
  tagNames: string[];
  /** The texts and the tags' names have at most this many together. */
  characters: number;
}

export const textOf = (title: string, text: string): string => (title && text ? `${title}\n\n${text}` : title || text);

/** The title, text and tags of each of a system's resources. */
export async function documentsOf(source: Source, system: string): Promise<Documents> {
  const { titles, texts } = folksonomyOf(source.corpus, system).catalogue;
  const tags = await source.part(resourceTagsPart, system);
  const names = source.corpus.tags;
  return {
    size: sizeOf(titles),
    textAt: (item) => textOf(stringAt(titles, item), stringAt(texts, item)),
    tags,
    tagNames: Array.from(columnSizes(tags), (used, tag) => (used ? stringAt(names, tag) : '')),
    characters: titles.bytes.length + texts.bytes.length + names.bytes.length,
  };
}

export function freshDocuments(fresh: readonly Resource[]): Documents {
  const texts = fresh.map(({ title = '', text = '' }) => textOf(title, text));
  const tagNames = fresh.flatMap(({ tags = [] }) => tags);
  let column = 0;
  return {
    size: fresh.length,
    textAt: (item) => texts[item],
    tags: sparseOf(fresh.length, tagNames.length, (item, into) =>
      fresh[item].tags?.forEach(() => into.add(column++, 1)),
    ),
    tagNames,
    characters: [...texts, ...tagNames].reduce((sum, { length }) => sum + length, 0),
  };
}
