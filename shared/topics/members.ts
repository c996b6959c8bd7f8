import { rowOf, type Sparse } from '../arrays/sparse.ts';
import { find, listOf, stringAt } from '../arrays/strings.ts';
import type { Subject } from '../fingerprints/link.ts';
import { DELETED, type Folksonomy, folksonomyOf } from '../folksonomy/corpus.ts';
import { userTagsPart } from '../model/counts.ts';
import type { Source } from '../model/model.ts';
import { documentsOf } from '../strategies/content/documents.ts';
import type { TopicsParameters } from './parameters.ts';
import type { Population } from './result.ts';

/** A user or a resource that has tags or text. */
export interface Member {
  subject: Subject;
  /** NaN when there is none, or the parameters leave it out. */
  outcome: number;
}

export type Group = Pick<Population, 'system' | 'of'>;

/** A system is seen through its users where there is activity, and through its resources where there is a catalogue. */
export function populationsOf({ name, rows, catalogue }: Folksonomy): Group[] {
  const { titles, texts, tags, score } = catalogue;
  const isListed = titles.bytes.length + texts.bytes.length + tags.index.length > 0 || score.some(Number.isFinite);
  return [
    ...(rows.tag.length ? [{ system: name, of: 'users' } as const] : []),
    ...(isListed ? [{ system: name, of: 'resources' } as const] : []),
  ];
}

export async function usersOf(source: Source, system: string, params: TopicsParameters): Promise<Iterable<Member>> {
  const { corpus } = source;
  const { userTexts } = folksonomyOf(corpus, system);
  const userTags = await source.part(userTagsPart, system);
  const names = listOf(corpus.tags);
  const { outcomes = [], maxValue = Infinity } = params;
  const values = new Map(outcomes.map(({ user, value }) => [find(corpus.users, user), value > maxValue ? NaN : value]));
  return corpus.users.hashes.keys().flatMap((user) => {
    const text = stringAt(userTexts, user);
    const tags = tagsAt(userTags, names, user);
    return text || tags.size ? [{ subject: { text, tags }, outcome: values.get(user) ?? NaN }] : [];
  });
}

export async function resourcesOf(source: Source, system: string, params: TopicsParameters): Promise<Iterable<Member>> {
  const { score, votes, state } = folksonomyOf(source.corpus, system).catalogue;
  const { textAt, tags, tagNames } = await documentsOf(source, system);
  return state.keys().flatMap((item) => {
    const subject = { text: textAt(item), tags: tagsAt(tags, tagNames, item) };
    if (state[item] === DELETED || !(subject.text || subject.tags.size)) return [];
    return [{ subject, outcome: (votes[item] || 0) >= params.minVotes ? score[item] : NaN }];
  });
}

function tagsAt(counts: Sparse, names: string[], row: number): Map<string, number> {
  return new Map(Array.from(rowOf(counts, row), ([tag, count]) => [names[tag], count]));
}
