import { columnSizes, type SparseMatrix, buildMatrix } from '../../core/sparse-matrix.ts';
import { sizeOf, stringAt } from '../../core/strings.ts';
import type { Resource } from '../../domain/resource.ts';
import { resourceTagsArtifact } from '../../model/counts.ts';
import type { Model } from '../../model/model.ts';
import { catalogueArtifact, tagsArtifact, textsArtifact } from '../../model/names.ts';

/** What resources say. A text is decoded when asked for, since a catalogue's would not fit in memory at once. */
export interface Documents {
  size: number;
  textAt: (item: number) => string;
  /** Document by tag. */
  tags: SparseMatrix;
  /** By column of `tags`; '' for one that no document has. */
  tagNames: string[];
  /** The texts and the tags' names have at most this many together. */
  characters: number;
}

export const joinTitle = (title: string, text: string): string =>
  title && text ? `${title}\n\n${text}` : title || text;

/** The title, text and tags of each of a system's resources. */
export async function listDocuments(model: Model, system: string): Promise<Documents> {
  const [{ titles }, texts, tags, names] = await Promise.all([
    model.artifact(catalogueArtifact, system),
    model.artifact(textsArtifact, system),
    model.artifact(resourceTagsArtifact, system),
    model.artifact(tagsArtifact),
  ]);
  return {
    size: sizeOf(titles),
    textAt: (item) => joinTitle(stringAt(titles, item), stringAt(texts, item)),
    tags,
    tagNames: Array.from(columnSizes(tags), (used, tag) => (used ? stringAt(names, tag) : '')),
    characters: titles.bytes.length + texts.bytes.length + names.bytes.length,
  };
}

export function freshDocuments(fresh: readonly Resource[]): Documents {
  const texts = fresh.map(({ title = '', text = '' }) => joinTitle(title, text));
  const tagNames = fresh.flatMap(({ tags = [] }) => tags);
  let column = 0;
  return {
    size: fresh.length,
    textAt: (item) => texts[item],
    tags: buildMatrix(fresh.length, tagNames.length, (item, into) =>
      fresh[item].tags?.forEach(() => into.add(column++, 1)),
    ),
    tagNames,
    characters: [...texts, ...tagNames].reduce((sum, { length }) => sum + length, 0),
  };
}
