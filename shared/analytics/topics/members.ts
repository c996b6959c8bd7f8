import { readRow, type SparseMatrix } from '../../core/sparse-matrix.ts';
import { find, decodeStrings, stringAt } from '../../core/strings.ts';
import type { TaggedText } from '../../knowledge/fingerprints/link.ts';
import { DELETED, type Folksonomy, findFolksonomy } from '../../domain/corpus.ts';
import { userTagsArtifact } from '../../model/counts.ts';
import type { LazyModel } from '../../model/model.ts';
import { listDocuments } from '../../recommend/content/documents.ts';
import type { TopicsParams } from './params.ts';
import type { Population } from './result.ts';

/** A user or a resource that has tags or text. */
export interface Member {
  subject: TaggedText;
  /** NaN when there is none, or the parameters leave it out. */
  outcome: number;
}

export type Group = Pick<Population, 'system' | 'of'>;

/** A system's populations: its users if it has activity, and its resources if it has a catalogue. */
export function listPopulations({ name, rows, catalogue }: Folksonomy): Group[] {
  const { titles, texts, tags, score } = catalogue;
  const isListed = titles.bytes.length + texts.bytes.length + tags.index.length > 0 || score.some(Number.isFinite);
  return [
    ...(rows.tag.length ? [{ system: name, of: 'users' } as const] : []),
    ...(isListed ? [{ system: name, of: 'resources' } as const] : []),
  ];
}

export async function readUsers(source: LazyModel, system: string, params: TopicsParams): Promise<Iterable<Member>> {
  const { corpus } = source;
  const { userTexts } = findFolksonomy(corpus, system);
  const userTags = await source.artifact(userTagsArtifact, system);
  const names = decodeStrings(corpus.tags);
  const { outcomes = [], maxValue = Infinity } = params;
  const values = new Map(outcomes.map(({ user, value }) => [find(corpus.users, user), value > maxValue ? NaN : value]));
  return corpus.users.hashes.keys().flatMap((user) => {
    const text = stringAt(userTexts, user);
    const tags = readTags(userTags, names, user);
    return text || tags.size ? [{ subject: { text, tags }, outcome: values.get(user) ?? NaN }] : [];
  });
}

export async function readResources(
  source: LazyModel,
  system: string,
  params: TopicsParams,
): Promise<Iterable<Member>> {
  const { score, votes, state } = findFolksonomy(source.corpus, system).catalogue;
  const { textAt, tags, tagNames } = await listDocuments(source, system);
  return state.keys().flatMap((item) => {
    const subject = { text: textAt(item), tags: readTags(tags, tagNames, item) };
    if (state[item] === DELETED || !(subject.text || subject.tags.size)) return [];
    return [{ subject, outcome: (votes[item] || 0) >= params.minVotes ? score[item] : NaN }];
  });
}

function readTags(counts: SparseMatrix, names: string[], row: number): Map<string, number> {
  return new Map(Array.from(readRow(counts, row), ([tag, count]) => [names[tag], count]));
}
